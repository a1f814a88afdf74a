// The turned card, with the second lying on it once trump has been changed.

import { gettext } from "../site/i18n.js";
import { markOf } from "./card_art.js";
import { suitName } from "./deck.js";
import { cardElement, element, redraw, unseen } from "./dom.js";

export class Trump {
  cards = element("div", "trump-cards");
  #caption = element("div", "caption");
  root = element("div", "trump", this.cards, this.#caption);

  draw({ hand }) {
    redraw(this.cards, hand?.turned.join() ?? "", () => (hand?.turned ?? [null]).map(cardElement));
    redraw(this.#caption, `${hand?.trump} ${hand?.changer}`, () => (hand ? caption(hand) : []));
  }
}

function caption({ trump, changer }) {
  const mark = element("span", "suit-mark");
  mark.dataset.suit = trump;
  mark.innerHTML = markOf(trump);
  const words = changer === null ? gettext("Trump") : gettext("New trump");
  return [element("span", "", words), unseen(suitName(trump)), mark];
}
