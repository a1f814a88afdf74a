// @ts-check
// Skips the pause after a hand, with its button, a tap on the table, or Enter or Space.

import { countdownElement } from "../../../core/assets/countdown.js";
import { redraw } from "../../../core/assets/dom.js";
import { gettext } from "../../../core/assets/i18n.js";
import { ownSeat } from "../view.js";

/** A tap this soon after the result was meant for the last card, which has played itself. */
const STRAY_TAP_MS = 500;
const CONTROLS = "a, button, input, textarea, select, label, summary";

export class ReadyButton {
  #button;
  /** The number of the hand whose pause is running, or 0. */
  #hand = 0;
  #hasTapped = false;
  #isSending = false;
  #timer = 0;

  /**
   * @param {HTMLButtonElement} button
   * @param {HTMLElement} surface A tap anywhere on it, but for its controls, presses the button.
   * @param {import("./connection.js").TableConnection} connection
   * @param {() => void} changed Called when the table should be drawn again.
   * @param {AbortSignal} signal
   */
  constructor(button, surface, connection, changed, signal) {
    this.#button = button;
    button.addEventListener("click", async () => {
      this.#hasTapped = this.#isSending = true;
      changed();
      await connection.ask("ready", { hand_number: this.#hand });
      this.#isSending = false;
      changed();
    });
    /** @param {Event} event */
    const press = (event) => {
      if (button.hidden || /** @type {Element} */ (event.target).closest(CONTROLS)) return;
      event.preventDefault();
      button.click();
    };
    surface.addEventListener("click", press);
    /** @param {KeyboardEvent} event */
    const key = (event) => ["Enter", " "].includes(event.key) && !event.repeat && press(event);
    addEventListener("keydown", key, { signal });
  }

  /** @param {import("../view.js").View} view */
  draw(view) {
    const { not_ready, hand_number, next, next_in_ms } = view.table;
    const seat = ownSeat(view);
    this.#follow(not_ready ? hand_number : 0);
    // Somebody who is out of the game is not waited for, but may hurry the bots that play on.
    const isAsked = not_ready?.length
      ? not_ready.some((at) => at === seat?.chair)
      : !this.#hasTapped;
    const mayTap = not_ready && seat && !seat.away && next !== "wait";
    this.#button.hidden = !(mayTap && isAsked) || this.#isSending;
    if (this.#button.hidden) return;
    const label = next === "close" ? gettext("To the results") : gettext("Next hand");
    redraw(this.#button, view, () => [label, " ", countdownElement(next_in_ms)]);
  }

  /** @param {number} hand */
  #follow(hand) {
    if (hand === this.#hand) return;
    this.#hand = hand;
    this.#hasTapped = false;
    this.#button.disabled = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#button.removeAttribute("disabled"), STRAY_TAP_MS);
  }
}
