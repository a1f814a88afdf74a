// Decides what a tap on a card or a call ("keep" or "change") does: raise it, play it now, or plan
// it for the player's turn.

import { fill, gettext } from "../../../core/assets/i18n.js";
import { cardName, suitOf } from "../cards/deck.js";
import { obligationText } from "../text.js";
import { handInPlay, isCall, requiredSuit } from "../view.js";

export class Choices {
  #connection;
  #say;
  #view = null;
  /** The action that has been tapped once, while "Tap twice to play a card" is on. */
  raised = null;
  /** The action that was chosen in advance, to be played when the turn comes. */
  planned = null;

  constructor(connection, say) {
    this.#connection = connection;
    this.#say = say;
  }

  get pending() {
    return this.#connection.pending;
  }

  get isSlow() {
    return this.#connection.isSlow;
  }

  isLegal(action) {
    const { table, you } = this.#view;
    return !this.pending && !table.paused && Boolean(you?.legal.includes(action));
  }

  /** Says why the action cannot be made, now or when the turn comes. Returns "" if it can. */
  whyNotAllowed(action) {
    const { table, you } = this.#view;
    if (table.paused) return gettext("The organizer has paused play.");
    if (you.legal.includes(action)) return "";
    if (action === "change") return gettext("You can change trump only on your turn.");
    if (action === "keep") return "";
    if (table.hand.phase === "trump") return gettext("Trump has to be settled first.");
    const owed = requiredSuit(table.hand, you);
    return owed && owed !== suitOf(action) ? obligationText(table.hand, owed) : "";
  }

  touch(action, isGuarded) {
    if (this.pending || !this.#isOpen(action)) return;
    const { raised, planned } = this;
    this.clear();
    if (action === planned) return this.#say(gettext("Your choice is cancelled."));
    const reason = this.whyNotAllowed(action);
    this.#say(reason);
    if (reason) return;
    // Keeping trump needs no second tap, as it risks nothing and is very common.
    if (isGuarded && action !== "keep" && action !== raised) this.raised = action;
    else if (this.isLegal(action)) this.#connection.move(action);
    else this.planned = action;
  }

  clear() {
    this.raised = this.planned = null;
  }

  /** Takes a new view, and drops any choice that is no longer possible. */
  see(view) {
    if (view.table.hand_number !== this.#view?.table.hand_number) this.clear();
    this.#view = view;
    if (view.table.paused) this.clear();
    if (!this.#isOpen(this.raised) || this.whyNotAllowed(this.raised)) this.raised = null;
    if (!this.#isOpen(this.planned)) this.planned = null;
    const reason = this.planned && this.whyNotAllowed(this.planned);
    if (reason) {
      const card = cardName(this.planned);
      this.#say(fill(gettext("Cancelled: %(card)s. %(reason)s"), { card, reason }));
      this.planned = null;
    }
  }

  playPlanned() {
    if (!this.planned || !this.isLegal(this.planned)) return;
    this.#connection.move(this.planned);
    this.clear();
  }

  #isOpen(action) {
    const { table, you } = this.#view;
    const hand = handInPlay(table);
    if (!hand || !you) return false;
    return isCall(action) ? hand.to_ask.includes(you.chair) : you.cards.includes(action);
  }
}
