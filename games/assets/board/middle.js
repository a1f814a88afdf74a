// Draws the middle of the table: the current trick, the one just taken, or a gorb.

import { element, redraw, screenReaderText } from "../../../core/assets/dom.js";
import { gettext, pgettext } from "../../../core/assets/i18n.js";
import { cardElement } from "../cards/card.js";
import { nameAt } from "../text.js";
import { tricksTaken } from "../view.js";

export class Middle {
  #bearing;
  #trick = element("div", "trick");
  #gorb = element("div", "gorb");
  /** The element that holds the finished trick while it is still shown. */
  taken = element("div", "trick taken");
  root = element("div", "middle", this.taken, this.#trick, this.#gorb);

  /** `bearing` gives the direction of a chair from the centre, in radians. */
  constructor(bearing) {
    this.#bearing = bearing;
    new ResizeObserver(([{ contentRect }]) => {
      this.root.style.setProperty("--width", `${contentRect.width}px`);
      this.root.style.setProperty("--height", `${contentRect.height}px`);
    }).observe(this.root);
  }

  draw(table, showTaken) {
    const { hand } = table;
    const count = hand ? tricksTaken(hand) : 0;
    const last = showTaken || hand?.result ? hand?.last_trick : null;
    this.#lay(this.#trick, table, count + 1, hand?.trick ?? [], hand?.best);
    this.#lay(this.taken, table, count, last?.plays ?? [], last?.taker);
    // The next lead must be visible at once, so the finished trick moves aside for it.
    this.taken.classList.toggle("crowded", Boolean(hand?.trick.length));
    if (last) this.#point(this.taken, last.taker);

    const shown = hand?.result?.shown ?? [];
    redraw(this.#gorb, shown.join(), () =>
      shown.length ? [...shown.map(cardElement), element("strong", "", gettext("Gorb!"))] : [],
    );
  }

  cardOf(card) {
    return this.root.querySelector(`.trick [card="${card}"]`);
  }

  #lay(layer, table, number, plays, best) {
    const key = [table.hand_number, number, plays.length > 0, this.#bearing(0)].join();
    redraw(layer, key, () => []);
    while (layer.children.length > plays.length) layer.lastChild.remove();
    for (const { chair, card } of plays.slice(layer.children.length)) {
      const play = element(
        "div",
        "play",
        screenReaderText(nameAt(table, chair)),
        cardElement(card),
      );
      if (chair === plays[0].chair) {
        play.append(element("span", "led", pgettext("the first card of a trick", "led")));
      }
      const [x, y] = this.#point(play, chair);
      // Lower cards lie on higher ones, so that no card's top corner is covered.
      play.style.zIndex = Math.round(20 + 10 * y + x);
      layer.append(play);
    }
    plays.forEach(({ chair }, at) => {
      layer.children[at].classList.toggle("best", chair === best);
    });
  }

  /** Sets the CSS variables that give the direction of a chair from the centre. */
  #point(target, chair) {
    const [x, y] = [Math.cos(this.#bearing(chair)), Math.sin(this.#bearing(chair))];
    target.style.setProperty("--x", x.toFixed(3));
    target.style.setProperty("--y", y.toFixed(3));
    return [x, y];
  }
}
