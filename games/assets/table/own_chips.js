// Fetches a member's wallet and their result at a casual table. A view contains neither.

import { fill, gettext } from "../../../core/assets/i18n.js";
import { formatSigned } from "../text.js";
import { ownSeat } from "../view.js";

export class OwnChips {
  /** @type {string | undefined} The URL to fetch. It is set only for a member at a casual table. */
  url;
  #playerId;
  #changed;
  #key = "";
  #holdings = "";
  #asked = 0;
  /** @type {import("../view.js").Schemas["OwnChips"] | null} */
  #answer = null;
  #hasBotsInPlay = false;

  /**
   * @param {number} playerId
   * @param {() => void} changed Called after each fetch.
   * @param {AbortSignal} signal
   */
  constructor(playerId, changed, signal) {
    this.#playerId = playerId;
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), {
      signal,
    });
  }

  /** @returns {number | undefined} Undefined while it is not known. */
  get wallet() {
    return this.#answer?.wallet;
  }

  /** @returns {boolean} Whether the member has sat here and left. */
  get hasLeft() {
    return Number.isInteger(this.#answer?.net);
  }

  /** @returns {string} A sentence with the member's total here. Empty until they have left. */
  get total() {
    if (!this.hasLeft) return "";
    const { net, bots_net } = this.#answer;
    if (this.#hasBotsInPlay) return gettext("Your bots' stacks come back after this hand.");
    if (bots_net === null)
      return fill(gettext("Your total: %(total)s."), { total: formatSigned(net) });
    return fill(gettext("Your total: %(total)s (you %(own)s, your bots %(bots)s)."), {
      total: formatSigned(net + bots_net),
      own: formatSigned(net),
      bots: formatSigned(bots_net),
    });
  }

  /**
   * Fetches again if this view may have changed the figures shown.
   * @param {import("../view.js").View} view
   */
  see(view) {
    const { table, you } = view;
    const bots = table.seats.filter((seat) => seat.backer_id === this.#playerId).length;
    this.#hasBotsInPlay = bots > 0 && table.status !== "closed";
    const isClosed = table.status === "closed";
    const holdings = String([you?.bought_in, bots, isClosed]);
    // Chips have moved, so the last answer is no longer true.
    if (holdings !== this.#holdings) this.#answer = null;
    this.#holdings = holdings;
    // Two figures can change while the seat does not: the top-up offered to a player who is out of
    // chips, and the total of a player who has left, who still gets a share if the bank is split.
    const mayChange = you ? ownSeat(view).stack < table.ante : this.hasLeft;
    const key = [holdings, mayChange && [table.status, table.hand_number]];
    if (String(key) === this.#key) return;
    this.#key = String(key);
    this.refresh();
  }

  async refresh() {
    if (!this.url) return;
    const asked = ++this.#asked;
    const answer = await fetch(this.url)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (asked !== this.#asked) return;
    this.#answer = answer;
    this.#changed();
  }
}
