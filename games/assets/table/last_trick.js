// Draws the menu that shows the last trick again.

import { element, redraw } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { cardElement } from "../cards/card.js";
import { nameAt, trickTaken } from "../text.js";

export function drawLastTrick(panel, { table, you }) {
  const trick = table.hand?.last_trick;
  redraw(panel, JSON.stringify(trick ?? null), () => {
    if (!trick) return [element("p", "", gettext("No trick has been taken in this hand."))];
    const plays = trick.plays.map(({ chair, card }) => {
      const name = element("span", "", nameAt(table, chair));
      return element("li", chair === trick.taker ? "best" : "", cardElement(card), name);
    });
    return [element("p", "", trickTaken(table, you?.chair)), element("ol", "", ...plays)];
  });
}
