// Draws the bank: a heap of chips, its total, and how much was carried from earlier hands.

import { element, redraw, setText } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";
import { formatNumber } from "../text.js";

const MAX_PILES = 3;
const MAX_HEAP_CHIPS = 18;
/** How a bank looks, by the least number of hands whose antes it holds. */
const SIZES = { huge: 4, big: 2 };

export class Bank {
  heap = element("div", "heap");
  #sum = element("strong", "bank-sum");
  #notes = element("div", "bank-notes");
  #caption = element("span", "bank-caption", gettext("Bank"));
  root = element("div", "bank", this.#caption, " ", this.heap, this.#sum, this.#notes);

  draw({ bank, ante, hand, seats, resets_stacks }) {
    // The antes are paid once trump is settled, but it is the whole sum that players decide on.
    const awaitsAntes = hand?.phase === "trump";
    const sum = awaitsAntes ? hand.stakes : bank;
    const hands = sum / (ante * (hand?.players ?? seats).length);
    const size = Object.keys(SIZES).find((each) => hands >= SIZES[each]) ?? "usual";
    this.root.dataset.size = sum ? size : "empty";
    this.root.classList.toggle("alone", !hand || awaitsAntes);
    setText(this.#sum, formatNumber(sum));
    this.root.style.setProperty("--length", this.#sum.textContent.length);
    const chips = Math.min(MAX_HEAP_CHIPS, Math.ceil(sum / ante));
    redraw(this.heap, chips, () => piles(chips));

    const notes = [];
    if (awaitsAntes) notes.push(gettext("with the antes"));
    const carried = hand?.result ? bank : hand?.carried;
    if (carried && !resets_stacks) {
      notes.push(fill(gettext("%(sum)s carried"), { sum: formatNumber(carried) }));
    }
    redraw(this.#notes, notes.join(), () => notes.map((note) => element("div", "", note)));
  }
}

function piles(chips) {
  const count = Math.min(MAX_PILES, Math.ceil(chips / 3));
  const pile = (length) => element("div", "", ...Array.from({ length }, () => element("span", "")));
  return Array.from({ length: count }, (_, at) => pile(Math.ceil((chips - at) / count)));
}
