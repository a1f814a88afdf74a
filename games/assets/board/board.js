// Draws the public part of a view. It has no socket, input or timers, so the live table, replays
// and the "now playing" page can all use it.

import { element } from "../../../core/assets/dom.js";
import { Bank } from "./bank.js";
import { Middle } from "./middle.js";
import { splitNames } from "./names.js";
import { Seat } from "./seat.js";
import { Trump } from "./trump.js";

// For each number of chairs, the side of the board that each is on, clockwise from the viewer's.
const SIDES = {
  2: ["near", "far"],
  3: ["near", "left", "right"],
  4: ["near", "left", "far", "right"],
  5: ["near", "left", "far", "far", "right"],
  6: ["near", "left", "left", "far", "right", "right"],
  7: ["near", "left", "left", "far", "far", "right", "right"],
};

export class Board {
  #near = null;
  /** The seats, indexed by chair. */
  seats = [];
  trump = new Trump();
  bank = new Bank();
  middle = new Middle((chair) => this.#bearing(chair));

  constructor(root) {
    this.root = root;
  }

  /**
   * `near` is the chair at the bottom. `showTaken` leaves the last trick in the middle.
   * `offersChairs` puts a "Sit here" button on each empty chair, and `offersBots` a button that
   * adds a bot. `linksNames` links names to profiles. `offline` lists the ids of the players with
   * no connection.
   */
  draw(table, { near = 0, showTaken = false, ...ofSeats } = {}) {
    if (near !== this.#near || table.chairs !== this.seats.length) this.#arrange(table, near);
    const split = splitNames(table.seats.map((seat) => seat.name));
    const names = new Map(table.seats.map((seat, at) => [seat.chair, split[at]]));
    for (const [chair, seat] of this.seats.entries()) seat.draw(table, names.get(chair), ofSeats);
    this.middle.draw(table, showTaken);
    this.trump.draw(table);
    this.bank.draw(table);
  }

  #arrange({ chairs }, near) {
    this.#near = near;
    this.seats = Array.from({ length: chairs }, (_, chair) => new Seat(chair));
    const sides = {};
    SIDES[chairs].forEach((side, step) => {
      sides[side] ??= element("div", `side ${side}`);
      sides[side].append(this.seats[(near + step) % chairs].root);
    });
    this.root.dataset.chairs = chairs;
    const parts = [this.trump.root, this.bank.root, this.middle.root];
    this.root.replaceChildren(element("div", "felt"), ...Object.values(sides), ...parts);
  }

  #bearing(chair) {
    return Math.PI / 2 + (2 * Math.PI * (chair - this.#near)) / this.seats.length;
  }
}
