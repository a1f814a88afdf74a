// The browser's part in a fair deal. It stores the server's commitment, and only then sends its own
// randomness. It also stores the cards that it sees, for `deal_check.js`.

import { bytesToHex } from "@noble/hashes/utils.js";
import { setText } from "../../../core/assets/dom.js";
import { addToNote, notesName } from "./deal_storage.js";

export class DealContributor {
  #line;
  #code;
  #notes;
  #connection;
  #done = new Set();
  #played = { number: 0, chairs: {} };

  /** `line` is the element that shows the commitment. `code` is the table's code. */
  constructor(line, code, connection) {
    this.#line = line;
    this.#code = this.#notes = code;
    this.#connection = connection;
  }

  see({ table, you }) {
    const { hand, hand_number, next_deal: next } = table;
    if (next) this.#useNotes(notesName(this.#code, next.restored_at));
    if (hand && you?.cards.length && this.#isNew("cards", hand_number)) {
      const held = { chair: you.chair, cards: you.cards, dealer: hand.dealer };
      addToNote(this.#notes, hand_number, { held });
    }
    if (hand) this.#recordPlays(hand, hand_number);
    this.#line.hidden = !next;
    if (!next) return;
    const { commitment } = next;
    const subject = next.whole_round ? "round" : hand_number + 1;
    const sends = Boolean(you) && next.collecting;
    if (!this.#isNew(subject, commitment, sends)) return;
    setText(this.#line.querySelector("code"), commitment);
    const first = addToNote(this.#notes, subject, { commitment, before: hand_number + 1 });
    if (sends && first.commitment === commitment && !first.accepted) {
      this.#contribute(subject, commitment);
    }
  }

  /** Starts afresh when the notes' name changes, as it does after a restore from a backup. */
  #useNotes(notes) {
    if (notes === this.#notes) return;
    this.#notes = notes;
    this.#done.clear();
    this.#played = { number: 0, chairs: {} };
  }

  /** Collects who played each card and what was turned up, and stores it once the hand ends. */
  #recordPlays({ trick, last_trick, turned, result }, number) {
    if (this.#played.number !== number) this.#played = { number, chairs: {} };
    const { chairs } = this.#played;
    for (const { chair, card } of [...trick, ...(last_trick?.plays ?? [])]) chairs[card] ??= chair;
    if (result && this.#isNew("played", number)) {
      addToNote(this.#notes, number, { seen: { chairs, turned } });
    }
  }

  async #contribute(subject, commitment) {
    const notes = this.#notes;
    const fresh = bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
    // Another tab, or this one before a reload, may already have chosen a value.
    const { sent } = addToNote(notes, subject, { sent: fresh });
    if (await this.#connection.contribute(commitment, sent)) {
      // The accepted value is stored, as two tabs that choose at one instant may each send their
      // own.
      addToNote(notes, subject, { accepted: sent });
    }
  }

  /**
   * Returns true once for each key. A view comes with every move, and storage is too slow for that.
   */
  #isNew(...what) {
    return !this.#done.has(what.join()) && this.#done.add(what.join());
  }
}
