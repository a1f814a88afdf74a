// What the table says in passing: a remark on the screen, and a commentary for screen readers.

import { element, setText } from "../../../core/assets/dom.js";
import { recall, remember } from "../../../core/assets/storage.js";

const REMARK_MS = 3500;
/** A long remark stays for as long as it takes to read. */
const MS_PER_CHARACTER = 90;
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

  /** Make the remark that was kept for this table, if any. */
  showSavedRemark() {
    this.remark(recall("sessionStorage", keyOf(location.pathname)));
    remember("sessionStorage", keyOf(location.pathname), "");
  }

  /**
   * Keep a remark for the table that this tab is about to open.
   * @param {string} path
   * @param {string} text
   */
  saveRemarkFor(path, text) {
    remember("sessionStorage", keyOf(path), text);
  }

  /** Empty text takes the last remark down. */
  remark(text) {
    clearTimeout(this.#timer);
    setText(this.#remark, text);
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
