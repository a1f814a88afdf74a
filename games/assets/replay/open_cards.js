// Draws every player's cards face up at their seat.

import { element, redraw } from "../../../core/assets/dom.js";
import { cardElement } from "../cards/card.js";
import { suitOf } from "../cards/deck.js";

/** Call it after the board is drawn. */
export function drawOpenCards(board, { cards, hand }) {
  board.seats.forEach(({ root }, chair) => {
    if (!root.querySelector(".open-cards")) root.prepend(element("div", "open-cards"));
    redraw(root.querySelector(".open-cards"), `${cards[chair]} ${hand.trump}`, () =>
      cards[chair].map((card) => {
        const face = cardElement(card);
        face.classList.toggle("of-trump", suitOf(card) === hand.trump);
        return face;
      }),
    );
  });
}
