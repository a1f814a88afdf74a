// The seating part of the dock (the area under the board): sitting down, coming back, adding bots
// and the link to share.

import { setText } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { copyFrom, share } from "../../../core/assets/sharing.js";
import { drawBotOffers } from "../bots.js";
import { hasFreeChair, isShortOfPlayers } from "../view.js";
import { drawOffers } from "./seat_buttons.js";
import { reasonNotReady, seatStatus } from "./seat_status.js";

export class Seating {
  #part;
  #chips;
  #wasSeated = false;
  /** Where a visitor signs in or gives a name, to sit down. Undefined for a member. */
  signInUrl;

  constructor(root, commentary, chips) {
    this.#chips = chips;
    this.#part = (name) => root.querySelector(`.${name}`);
    this.signInUrl = this.#part("sign-in")?.href;
    offerLink(this.#part("invite"), commentary);
  }

  draw(view) {
    const { table, you } = view;
    this.#wasSeated ||= Boolean(you);
    const { wallet, total } = this.#chips;
    const hasLeft = !you && (this.#wasSeated || this.#chips.hasLeft);
    const { note, offers } = seatStatus(view, { hasLeft, wallet, total });
    setText(this.#part("standing"), note);
    // The prompt's headline already shows this reason, so the note is kept only for screen readers.
    const isNotReady = Boolean(reasonNotReady(view));
    this.#part("standing").classList.toggle("unseen", isNotReady);
    this.#part("invite").hidden =
      !(you && isShortOfPlayers(table) && hasFreeChair(table)) || Boolean(this.signInUrl);
    this.#part("invite button").classList.toggle("primary", !isNotReady);
    drawBotOffers(this.#part("company"), view);
    this.#part("company").hidden = !isShortOfPlayers(table) || isNotReady;
    this.#part("to-lobby").hidden = !hasLeft;
    if (this.signInUrl) {
      this.#part("sign-in").hidden = !offers.some((offer) =>
        ["sit", "sit_for_fun"].includes(offer),
      );
      this.#part("sign-up").hidden = !hasLeft || table.kind !== "casual";
    }
    drawOffers(this.#part("offers"), this.signInUrl && !you ? [] : offers, table, wallet);
  }
}

/** `root` holds a field with the table's address, and a button that shares or copies it. */
export function offerLink(root, commentary) {
  const link = root.querySelector("input");
  link.value = new URL(location.pathname, location.href);
  link.addEventListener("focus", () => link.select());
  const button = root.querySelector("button");
  if (navigator.share) setText(button, button.dataset.share);
  button.addEventListener("click", () =>
    share({ text: gettext("Come and play Gorb with me."), url: link.value }, copy),
  );

  function copy() {
    const isCopied = copyFrom(link);
    commentary.remark(isCopied ? gettext("Link copied.") : gettext("Copy the selected link."));
  }
}
