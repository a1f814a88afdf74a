// Draws the player's own cards and calls. The buttons are reused between views, to keep the focus.

import { buttonElement, screenReaderText, setText } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { cardElement } from "../cards/card.js";
import { suitOf } from "../cards/deck.js";
import { handInPlay } from "../view.js";

export class OwnHand {
  #fan;
  #calls;
  #handNumber = null;

  constructor(fan, calls) {
    this.#fan = fan;
    this.#calls = calls;
  }

  /** Maps each card to its rectangle, where its animation starts once it is played. */
  boxes() {
    const buttons = [...this.#fan.children];
    return new Map(buttons.map((button) => [button.dataset.card, button.getBoundingClientRect()]));
  }

  draw({ table, you }, choices) {
    const hand = you && handInPlay(table);
    this.#hold(table.hand_number, hand ? you.cards : []);
    [...this.#fan.children].forEach((button, at, all) => {
      const { card } = button.dataset;
      const isBarred = hand.phase === "tricks" && Boolean(choices.whyNotAllowed(card));
      const isTrump = suitOf(card) === hand.trump;
      mark(button, card, choices);
      button.firstChild.classList.toggle("of-trump", isTrump);
      button.classList.toggle("barred", isBarred);
      button.style.setProperty("--lean", at - (all.length - 1) / 2);
      const notes = [isTrump && gettext("a trump"), isBarred && gettext("cannot be played")];
      setText(button.lastChild, notes.filter(Boolean).join(", "));
    });

    this.#calls.hidden = !hand?.to_ask.includes(you.chair);
    for (const button of this.#calls.children) mark(button, button.dataset.call, choices);
  }

  #hold(handNumber, cards) {
    const buttons = [...this.#fan.children];
    const kept = buttons.filter((button) => cards.includes(button.dataset.card));
    if (handNumber === this.#handNumber && kept.length === cards.length) {
      for (const button of buttons) if (!kept.includes(button)) button.remove();
    } else {
      this.#fan.replaceChildren(...cards.map(cardButton));
    }
    this.#handNumber = handNumber;
  }
}

function cardButton(card) {
  return buttonElement("", { card }, cardElement(card), screenReaderText(""));
}

function mark(button, action, choices) {
  const { raised, planned, pending } = choices;
  button.toggleAttribute("data-legal", choices.isLegal(action));
  button.classList.toggle("raised", action === raised);
  button.classList.toggle("planned", action === planned);
  button.classList.toggle("sent", action === pending);
  if (action === raised || action === planned) button.setAttribute("aria-pressed", "true");
  else button.removeAttribute("aria-pressed");
}
