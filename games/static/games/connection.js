// A table's socket: views in order, and commands that outlive a broken line.

import { LiveSocket } from "../site/socket.js";

/** `crypto.randomUUID` is missing over plain HTTP, which is how a club's own network serves. */
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class TableConnection {
  #socket;
  #handlers;
  #version = 0;
  #unanswered = new Map();
  #move = null;

  /**
   * `view` hears views, `status` true and false, `refused` a reason, `settled` a move's end,
   * `watching` the number of spectators, and `sentTo` the address of a table to go to.
   */
  constructor(path, handlers) {
    this.#handlers = handlers;
    this.#socket = new LiveSocket(path, {
      version: () => this.#version,
      message: (message) => this.#hear(message),
      beat: ({ watching }) => handlers.watching?.(watching),
      status: (isUp) => {
        // The same id again: if the first copy did arrive, the server only repeats its answer.
        if (isUp) for (const command of this.#unanswered.values()) this.#socket.send(command);
        handlers.status(isUp);
      },
    });
  }

  /** The action that has been sent and is not yet both acknowledged and in the view. */
  get pending() {
    return this.#move?.action ?? null;
  }

  move(action) {
    this.#move = { action, id: this.#send({ type: "move", version: this.#version, action }) };
  }

  /** Any command but a move. The server does these once, however often it is asked. */
  ask(type, fields = {}) {
    this.#send({ type, ...fields });
  }

  #send(fields) {
    const command = { ...fields, id: newId() };
    this.#unanswered.set(command.id, command);
    this.#socket.send(command);
    return command.id;
  }

  #hear(message) {
    if (message.type === "view") this.#see(message);
    else if (message.type === "ack" || message.type === "refused") this.#answer(message);
  }

  #see(view) {
    if (view.version < this.#version) return;
    this.#version = view.version;
    if (view.version >= this.#move?.madeVersion) this.#move = null;
    this.#handlers.view(view);
  }

  #answer({ type, id, version, message, url }) {
    this.#unanswered.delete(id);
    if (id === this.#move?.id) {
      if (type === "ack" && version > this.#version) this.#move.madeVersion = version;
      else this.#move = null;
      this.#handlers.settled();
    }
    if (type === "refused") this.#handlers.refused(message);
    else if (url) this.#handlers.sentTo(url);
  }
}
