// Passing messages: a short remark on the screen, and a running commentary for screen readers.

import { element, setText } from "../../../core/assets/dom.js";
import { recall, remember } from "../../../core/assets/storage.js";

const REMARK_MS = 3500;
/** A long remark stays for as long as it takes to read. */
const MS_PER_CHARACTER = 90;
/** About three lines between the buttons of a narrow phone's bar. */
const LONG_REMARK = 70;
const MAX_LINES = 20;

const keyOf = (path) => `remark:${path}`;

export class Commentary {
  #remark;
  #log;
  #timer = 0;

  constructor(remark, log) {
    this.#remark = remark;
    this.#log = log;
  }

  /** Shows the remark that `saveRemarkFor` saved for this table, if there is one. */
  showSavedRemark() {
    this.remark(recall("sessionStorage", keyOf(location.pathname)));
    remember("sessionStorage", keyOf(location.pathname), "");
  }

  /**
   * Saves a remark to be shown at the table that this tab is about to open.
   * @param {string} path
   * @param {string} text
   */
  saveRemarkFor(path, text) {
    remember("sessionStorage", keyOf(path), text);
  }

  /** Shows a remark and announces it. Empty text removes the last remark. */
  remark(text) {
    clearTimeout(this.#timer);
    setText(this.#remark, text);
    this.#remark.classList.toggle("long", text.length > LONG_REMARK);
    const shownMs = Math.max(REMARK_MS, text.length * MS_PER_CHARACTER);
    this.#timer = setTimeout(() => setText(this.#remark, ""), shownMs);
    this.announce(text);
  }

  announce(text) {
    if (!text) return;
    this.#log.append(element("p", "", text));
    if (this.#log.children.length > MAX_LINES) this.#log.firstChild.remove();
  }
}
