// The box that a member types in. Text leaves it only once the server has stored it.

import { fill, gettext } from "../../core/assets/i18n.js";
import { recall, remember } from "../../core/assets/storage.js";

const COUNT_FROM = 40;

export class Composer {
  #form;
  #input;
  #handlers;
  #draftKey = "";
  #maxLength = 0;
  #isSending = false;
  #sendsAgain = false;

  /** `say` resolves to whether the text was stored. `showStatus` shows why it was not sent. */
  constructor(form, handlers) {
    this.#form = form;
    this.#input = form.querySelector("input");
    this.#handlers = handlers;
    this.#input.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    // Or a phone would put its keyboard away after each message.
    form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
  }

  draw(view) {
    this.#form.hidden = !view.may_write;
    this.#maxLength = view.max_length;
    if (this.#draftKey) return;
    // Kept, since a call to a table can take the page away in mid-sentence.
    this.#draftKey = `chat.draft.${view.player_id}.${location.pathname}`;
    this.#input.value = recall("sessionStorage", this.#draftKey);
    this.#edited();
  }

  get #left() {
    return this.#maxLength - [...this.#input.value.trim()].length;
  }

  #edited() {
    this.#form.querySelector(".chat-left").textContent = this.#left < COUNT_FROM ? this.#left : "";
    this.#input.setAttribute("aria-invalid", this.#left < 0);
    remember("sessionStorage", this.#draftKey, this.#input.value);
  }

  async #send() {
    const typed = this.#input.value;
    this.#sendsAgain = this.#isSending;
    if (this.#isSending || !typed.trim()) return;
    // Checked here too, because the server hangs up on a very long message.
    if (this.#left < 0) {
      const tooLong = gettext("That is too long. The limit is %(most)s characters.");
      return this.#handlers.showStatus(fill(tooLong, { most: this.#maxLength }));
    }
    this.#isSending = true;
    const isStored = await this.#handlers.say(typed.trim());
    this.#isSending = false;
    if (!isStored) return;
    // A quick typist is already into the next message.
    if (this.#input.value.startsWith(typed)) {
      this.#input.value = this.#input.value.slice(typed.length);
    }
    this.#edited();
    if (this.#sendsAgain) this.#send();
  }
}
