// The table page's part in a fair deal: note the server's hash, and only then send randomness.

import { hexOf, note } from "./deal_memory.js";
import { setText } from "./dom.js";

export class DealWitness {
  #line;
  #code;
  #connection;
  #done = new Set();

  /** `line` shows the hash, and names the table. */
  constructor(line, connection) {
    this.#line = line;
    this.#code = line.dataset.table;
    this.#connection = connection;
  }

  see({ table, you }) {
    const { hand, hand_number, next_deal: next } = table;
    if (hand && you?.cards.length && this.#isNew("cards", hand_number)) {
      const held = { chair: you.chair, cards: you.cards, dealer: hand.dealer };
      note(this.#code, hand_number, { held });
    }
    this.#line.hidden = !next;
    if (!next) return;
    const { commitment } = next;
    const subject = next.whole_round ? "round" : hand_number + 1;
    const sends = Boolean(you) && next.collecting;
    if (!this.#isNew(subject, commitment, sends)) return;
    setText(this.#line.querySelector("code"), commitment);
    const first = note(this.#code, subject, { commitment, before: hand_number + 1 });
    if (sends && first.commitment === commitment && !first.isAccepted) {
      this.#contribute(subject, commitment);
    }
  }

  async #contribute(subject, commitment) {
    const fresh = hexOf(crypto.getRandomValues(new Uint8Array(32)));
    // Another tab, or this one before a reload, may have chosen already.
    const { sent } = note(this.#code, subject, { sent: fresh });
    if (await this.#connection.contribute(commitment, sent)) {
      note(this.#code, subject, { isAccepted: true });
    }
  }

  /** Views come with every move, and storage is too slow to visit for each. */
  #isNew(...what) {
    return !this.#done.has(what.join()) && this.#done.add(what.join());
  }
}
