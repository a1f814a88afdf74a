// The table page's socket: views in order, the move that is on its way, and the page's other news.

import { LiveSocket } from "../../../core/assets/socket.js";
import { tableUrl } from "../../../core/assets/urls.js";

/** After this, a command such as "sit" is given up. A move needs no limit: it names its version. */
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
   * - `details(details)`: which table this is. They come before the first view.
   * - `view(view)`: the table as it now is. Never one older than the last.
   * - `chat(view)`, `whatNext(news)`: the chat, and the tournament once the table has closed.
   * - `status(isUp)`: the socket has opened, or been lost.
   * - `refused(reason)`: a command was refused.
   * - `settled()`: the pending move has been answered.
   * - `slow()`: the pending move is overdue.
   * - `audience(watching, offline)`: the number of spectators, and the players with no connection.
   * - `sentTo(url, reasons)`: a rematch is at another table. `reasons` say why any bots are not.
   */
  constructor(path, handlers) {
    this.#handlers = handlers;
    this.#socket = new LiveSocket(path, {
      version: () => this.#version,
      message: (message) => this.#receive(message),
      beat: ({ watching, offline }) => handlers.audience(watching, offline),
      status: handlers.status,
    });
  }

  /** The action that has been sent and is not yet both acknowledged and in the view. */
  get pending() {
    return this.#move?.action ?? null;
  }

  /** Whether the pending action has been on its way long enough for the player to wonder. */
  get isSlow() {
    return Boolean(this.#move?.isSlow);
  }

  async move(action) {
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
    if (answer.type === "refused") this.#handlers.refused(answer.message);
  }

  /** Any command but a move. */
  async ask(type, fields = {}) {
    const answer = await this.#socket.ask({ type, ...fields }, COMMAND_TIMEOUT_MS);
    if (answer.type === "refused") this.#handlers.refused(answer.message);
    else if (answer.table) this.#handlers.sentTo(tableUrl(answer.table), answer.bots_left_out);
  }

  /** Resolves to whether it was accepted. The player did not ask, so a refusal is not shown. */
  async contribute(commitment, randomness) {
    const answer = await this.#socket.ask({ type: "contribute", commitment, randomness });
    return answer.type === "ack";
  }

  /** Resolves to null once a command of the chat's is done, or to the reason why it was refused. */
  async askChat(fields) {
    return (await this.#socket.ask(fields)).message ?? null;
  }

  /** Ask for the details and the chat again. A socket that is down gets them as it opens. */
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
    if (view.version >= this.#move?.madeVersion) this.#move = null;
    if (this.#hasDetails) this.#handlers.view(view);
    else this.#earlyView = view;
  }
}
