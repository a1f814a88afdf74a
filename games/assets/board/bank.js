// Draws the bank: a heap of chips, its total, and how much was carried from earlier hands.

import { element, redraw, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { formatNumber } from "../text.js";

const MAX_HEAP_CHIPS = 15;

export class Bank {
  heap = element("div", "heap");
  #sum = element("strong", "bank-sum");
  #notes = element("div", "bank-notes");
  #caption = element("div", "caption", gettext("Bank"), " ", this.#sum);
  root = element("div", "bank", this.heap, element("div", "", this.#caption, this.#notes));

  draw({ bank, ante, hand, resets_stacks }) {
    setText(this.#sum, formatNumber(bank));
    const height = Math.min(MAX_HEAP_CHIPS, Math.ceil(bank / ante));
    redraw(this.heap, height, () => Array.from({ length: height }, () => element("span", "")));

    const notes = [];
    const carried = hand?.result ? bank : hand?.carried;
    if (carried && !resets_stacks) {
      notes.push(fill(gettext("%(sum)s carried"), { sum: formatNumber(carried) }));
    }
    if (hand?.phase === "trump") {
      notes.push(
        fill(gettext("+%(sum)s in antes"), { sum: formatNumber(hand.stakes - hand.carried) }),
      );
    }
    redraw(this.#notes, notes.join(), () => notes.map((note) => element("div", "", note)));
  }
}
