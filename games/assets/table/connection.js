// The table page's socket. It delivers views in order, tracks the pending move, and passes other
// messages to their handlers.

import { pageSignal } from "../../../core/assets/navigation.js";
import { LiveSocket } from "../../../core/assets/socket.js";
import { tableUrl } from "../../../core/assets/urls.js";
import { translateNames } from "../bots.js";

/**
 * A command such as "sit" is given up after this. A move names its version, so it needs no limit.
 */
const COMMAND_TIMEOUT_MS = 20_000;
const SLOW_MS = 1000;

export class TableConnection {
  #socket;
  #handlers;
  #version = 0;
  #move = null;
  #hasDetails = false;
  #earlyView = null;

  /**
   * The handlers:
   * - `details(details)`: the table's name, kind and links. It is called before the first view.
   * - `view(view)`: the current view, which is never older than the previous one.
   * - `chat(view)`, `whatNext(news)`: the chat, and the tournament's news after the table closes.
   * - `status(isUp)`: the socket has opened, or been lost.
   * - `refused(reason)`: a command was refused.
   * - `settled()`: the pending move has been answered.
   * - `slow()`: the pending move is overdue.
   * - `audience(watching, offline)`: the number of spectators, and the players with no connection.
   * - `sentTo(url, reasons)`: a rematch is at `url`. `reasons` say why any bots were left out.
   */
  constructor(path, handlers) {
    this.#handlers = handlers;
    this.#socket = new LiveSocket(path, {
      version: () => this.#version,
      message: (message) => this.#receive(message),
      beat: ({ watching, offline }) => handlers.audience(watching, offline),
      status: (isUp) => {
        if (isUp && document.hidden) this.#reportVisibility();
        handlers.status(isUp);
      },
    });
    const signal = pageSignal();
    document.addEventListener("visibilitychange", () => this.#reportVisibility(), { signal });
  }

  /** The club pushes a turn to a player who is not looking. A new socket counts as looking. */
  #reportVisibility() {
    this.#socket.send({ type: "visibility", id: "visibility", hidden: document.hidden });
  }

  /** The action that has been sent and is not yet both acknowledged and in the view. */
  get pending() {
    return this.#move?.action ?? null;
  }

  /** Whether the pending move has taken long enough for the player to be told. */
  get isSlow() {
    return Boolean(this.#move?.isSlow);
  }

  /** With `isQuiet`, the player is not told of a refusal. */
  async move(action, { isQuiet = false } = {}) {
    const move = { action };
    this.#move = move;
    setTimeout(() => {
      move.isSlow = true;
      if (this.#move === move) this.#handlers.slow();
    }, SLOW_MS);
    const answer = await this.#socket.ask({ type: "move", version: this.#version, action });
    if (this.#move === move) {
      if (answer.version > this.#version) move.madeVersion = answer.version;
      else this.#move = null;
      this.#handlers.settled();
    }
    if (answer.type === "refused" && !isQuiet) this.#handlers.refused(answer.message);
  }

  /** Sends any command other than a move. */
  async ask(type, fields = {}) {
    const answer = await this.#socket.ask({ type, ...fields }, COMMAND_TIMEOUT_MS);
    if (answer.type === "refused") this.#handlers.refused(answer.message);
    else if (answer.table) this.#handlers.sentTo(tableUrl(answer.table), answer.bots_left_out);
  }

  /**
   * Resolves to whether the randomness was accepted. The page sends it unasked, so a refusal is not
   * shown.
   */
  async contribute(commitment, randomness) {
    const answer = await this.#socket.ask({ type: "contribute", commitment, randomness });
    return answer.type === "ack";
  }

  /** Sends a chat command. Resolves to null, or to the reason for its refusal. */
  async askChat(fields) {
    return (await this.#socket.ask(fields)).message ?? null;
  }

  /** Asks for the details and the chat again. A socket that is down gets them when it reopens. */
  refresh() {
    this.#socket.send({ type: "refresh", id: "refresh" });
  }

  #receive(message) {
    if (message.type === "view") this.#receiveView(message);
    else if (message.type === "page") this.#receiveDetails(message);
    else if (message.type === "chat") this.#handlers.chat(message);
    else if (message.type === "what_next") this.#handlers.whatNext(message);
  }

  #receiveDetails(details) {
    this.#handlers.details(details);
    this.#hasDetails = true;
    if (this.#earlyView) this.#handlers.view(this.#earlyView);
    this.#earlyView = null;
  }

  #receiveView(view) {
    if (view.version < this.#version) return;
    this.#version = view.version;
    translateNames([...view.table.seats, ...(view.table.results ?? [])]);
    if (view.version >= this.#move?.madeVersion) this.#move = null;
    if (this.#hasDetails) this.#handlers.view(view);
    else this.#earlyView = view;
  }
}
