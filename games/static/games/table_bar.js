// The bar over the table: which hand it is, who is watching, and the menus.

import { gettext } from "../site/i18n.js";
import { setText } from "./dom.js";
import { drawLastTrick } from "./last_trick.js";
import { drawOffers } from "./offers.js";
import { seatOffers, wishOf } from "./standing.js";
import { figure, handTitle } from "./words.js";

export class TableBar {
  #part;

  constructor(root) {
    this.#part = (id) => root.querySelector(`#${id}`);
    for (const menu of root.querySelectorAll(".menu")) {
      const close = () => {
        menu.open = false;
        menu.querySelector("summary").focus();
      };
      menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
      menu.addEventListener("click", (event) => event.target.matches("[data-command]") && close());
    }
  }

  draw(view) {
    const offers = seatOffers(view);
    // Walking off would leave the clock to play the stack away, so the way out asks first.
    this.#part("seat-menu").hidden = !offers.length;
    this.#part("way-back").hidden = Boolean(offers.length);
    drawOffers(this.#part("seat-offers"), offers, view.table);
    setText(this.#part("hand-title"), handTitle(view.table));
    const isHurried = view.table.hurried && view.table.status !== "closed";
    setText(
      this.#part("wish"),
      wishOf(view) || (isHurried ? gettext("Time cap: short clocks") : ""),
    );
    drawLastTrick(this.#part("last-trick"), view);
  }

  showWatching(count) {
    this.#part("watching").hidden = !count;
    setText(this.#part("watching-count"), figure(count));
  }
}
