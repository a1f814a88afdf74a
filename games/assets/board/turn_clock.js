// The clock of the player to move. It counts down from the time left that the server gave, so a
// wrong clock on the device does not matter.

import { minutesAndSeconds } from "../../../core/assets/countdown.js";
import { element, setText } from "../../../core/assets/dom.js";
import { pageSignal } from "../../../core/assets/navigation.js";
import { handInPlay, isPaused, seatAt } from "../view.js";

const TICK_MS = 100;
const HURRY_MS = 5000;

export class TurnClock {
  #turn = element("strong", "");
  #bank = element("span", "");
  #face = element("span", "clock", this.#turn, this.#bank);
  #timer = 0;
  #hurried = null;
  #onHurry;

  /** `onHurry` is called with the chair, once in a turn, when its time is nearly out. */
  constructor(onHurry) {
    pageSignal().addEventListener("abort", () => clearInterval(this.#timer));
    this.#onHurry = onHurry;
    this.#face.setAttribute("role", "timer");
  }

  /** Restarts the clock. Call it as soon as a view arrives, as the view's times count from then. */
  set(table, board) {
    clearInterval(this.#timer);
    const seat = seatAt(table, handInPlay(table)?.turn);
    // House bots and players who are away move long before their time is out, so they get no clock.
    if (!table.clock || !seat || seat.level || seat.away) return this.#face.remove();
    board.seats[seat.chair].clock.append(this.#face);
    const turnEnds = performance.now() + table.clock.turn_ms;
    const isStopped = isPaused(table);
    this.#face.classList.toggle("stopped", isStopped);
    if (!isStopped) this.#timer = setInterval(() => this.#tick(table, turnEnds), TICK_MS);
    this.#tick(table, turnEnds);
  }

  #tick(table, turnEnds) {
    const { clock, hand, hand_number } = table;
    const wholeTurn = table.turn_seconds * 1000;
    const left = turnEnds - performance.now();
    const turn = Math.max(0, Math.min(wholeTurn, left));
    const bank = Math.max(0, clock.time_bank_ms + Math.min(0, left));
    const spare = minutesAndSeconds(Math.ceil(bank / 1000));
    setText(this.#turn, turn ? String(Math.ceil(turn / 1000)) : spare);
    setText(this.#bank, turn && bank ? `+${spare}` : "");
    this.#face.style.setProperty(
      "--left",
      turn ? turn / wholeTurn : bank / (clock.time_bank_ms || 1),
    );

    const isShort = turn + bank < Math.min(HURRY_MS, wholeTurn / 2);
    this.#face.classList.toggle("short", isShort || !turn);
    const thisTurn = JSON.stringify([hand_number, hand.phase, hand.turn, hand.players]);
    if (isShort && !isPaused(table) && this.#hurried !== thisTurn) {
      this.#hurried = thisTurn;
      this.#onHurry(hand.turn);
    }
  }
}
