// The bar over the table: which hand it is, who is watching, and the menus.

import { setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { drawBotOffers } from "../bots.js";
import { formatNumber, handTitle } from "../text.js";
import { holdsSeat } from "../view.js";
import { drawLastTrick } from "./last_trick.js";
import { drawOffers } from "./seat_buttons.js";
import { pendingRequest, seatOffers } from "./seat_status.js";

/** Says that the table has a time cap or is in its last rotation. A phone has room for only one. */
function hurryNotice(table) {
  if (table.status === "closed") return "";
  if (table.hurried)
    return fill(gettext("Cap: %(seconds)s s a turn"), { seconds: table.turn_seconds });
  return table.cut_short ? gettext("Last rotation") : "";
}

export class TableBar {
  #part;
  #chips;
  #botChair = 0;

  constructor(root, chips) {
    this.#part = (id) => root.querySelector(`#${id}`);
    this.#chips = chips;
    const seatMenu = this.#part("seat-menu");
    seatMenu.addEventListener("toggle", () => seatMenu.open && chips.refresh());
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
    const { wallet } = this.#chips;
    // A seated player gets the seat menu instead of the link out: if they just left the page, the
    // clock would play their stack away.
    this.#part("seat-menu").hidden = !holdsSeat(view);
    this.#part("way-back").hidden = holdsSeat(view);
    drawOffers(this.#part("seat-offers"), seatOffers(view, wallet), view.table, wallet);
    drawBotOffers(this.#part("seat-menu"), view, this.#botChair);
    setText(this.#part("hand-title"), handTitle(view.table));
    setText(this.#part("wish"), pendingRequest(view) || hurryNotice(view.table));
    drawLastTrick(this.#part("last-trick"), view);
  }

  /** Opens the seat menu at the buttons that add a bot to this chair. */
  offerBots(view, chair) {
    this.#botChair = chair;
    this.draw(view);
    const menu = this.#part("seat-menu");
    menu.open = true;
    menu.querySelector(".levels button")?.focus();
  }

  showWatching(count) {
    this.#part("watching").hidden = !count;
    setText(this.#part("watching-count"), formatNumber(count));
  }
}
