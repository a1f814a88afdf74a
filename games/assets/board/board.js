// Draws the public part of a view. It knows of no socket, no input and no passing time.

import { element } from "../../../core/assets/dom.js";
import { Bank } from "./bank.js";
import { Middle } from "./middle.js";
import { Seat } from "./seat.js";
import { Trump } from "./trump.js";

// By number of chairs: the side of each, clockwise from the viewer's.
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
  /** By chair. */
  seats = [];
  trump = new Trump();
  bank = new Bank();
  middle = new Middle((chair) => this.#bearing(chair));

  constructor(root) {
    this.root = root;
  }

  /**
   * `near` is the chair at the bottom. `showTaken` leaves the last trick lying in the middle.
   * `offersChairs` makes a button of each empty chair, and `linksNames` a link of each name.
   * `offersBots` makes that button one for adding a bot. `offline` lists those with no connection.
   */
  draw(table, { near = 0, showTaken = false, ...ofSeats } = {}) {
    if (near !== this.#near || table.chairs !== this.seats.length) this.#arrange(table, near);
    for (const seat of this.seats) seat.draw(table, ofSeats);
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
