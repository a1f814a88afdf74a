// The form that a member types a message in. It is cleared only once the server has the message.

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

  /** The handler `say` resolves to whether the text was stored. `showStatus` shows an error. */
  constructor(form, handlers) {
    this.#form = form;
    this.#input = form.querySelector("input");
    this.#handlers = handlers;
    this.#input.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    // The input keeps the focus, or a phone would hide its keyboard after each message.
    form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
  }

  draw(view) {
    this.#form.hidden = !view.may_write;
    this.#maxLength = view.max_length;
    if (this.#draftKey) return;
    // The draft is stored, because being seated at a table can replace the page in mid-sentence.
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
    // The length is checked here too, because the server closes the socket on a very long message.
    if (this.#left < 0) {
      const tooLong = gettext("That is too long. The limit is %(most)s characters.");
      return this.#handlers.showStatus(fill(tooLong, { most: this.#maxLength }));
    }
    this.#isSending = true;
    const isStored = await this.#handlers.say(typed.trim());
    this.#isSending = false;
    if (!isStored) return;
    // The member may already have begun the next message, so only the sent text is removed.
    if (this.#input.value.startsWith(typed)) {
      this.#input.value = this.#input.value.slice(typed.length);
    }
    this.#edited();
    if (this.#sendsAgain) this.#send();
  }
}
