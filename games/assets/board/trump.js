// Draws the card that names trump. After a change of trump, the second card lies on the first.

import { element, redraw, screenReaderText } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { markOf } from "../cards/art.js";
import { cardElement } from "../cards/card.js";
import { suitName } from "../cards/deck.js";

export class Trump {
  cards = element("div", "trump-cards");
  #caption = element("div", "caption");
  root = element("div", "trump", this.cards, this.#caption);

  draw({ hand }) {
    redraw(this.cards, hand?.turned.join() ?? "", () => (hand?.turned ?? [null]).map(cardElement));
    redraw(this.#caption, hand?.trump ?? "", () => (hand ? caption(hand) : []));
  }
}

function caption({ trump }) {
  const mark = element("span", "suit-mark");
  mark.dataset.suit = trump;
  mark.innerHTML = markOf(trump);
  return [element("span", "", gettext("Trump")), screenReaderText(suitName(trump)), mark];
}
