// A room's socket: views, and commands that outlive a broken line.

import { LiveSocket } from "../site/socket.js";

/** `crypto.randomUUID` is missing over plain HTTP. */
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class ChatConnection {
  #socket;
  #version = 0;
  #unanswered = new Map();

  /** `view` hears views, and `status` true and false. */
  constructor(path, { view, status }) {
    this.#socket = new LiveSocket(path, {
      version: () => this.#version,
      message: (message) => {
        if (message.type === "chat") {
          this.#version = message.version;
          view(message);
        } else {
          this.#unanswered.get(message.id)?.resolve(message.message ?? null);
          this.#unanswered.delete(message.id);
        }
      },
      status: (isUp) => {
        // Under the same id, so that a copy which did arrive is not stored twice.
        if (isUp) for (const { command } of this.#unanswered.values()) this.#socket.send(command);
        status(isUp);
      },
    });
  }

  /** Resolves to null once the command is done, or to the reason why it was refused. */
  ask(fields) {
    const command = { ...fields, id: newId() };
    this.#socket.send(command);
    return new Promise((resolve) => this.#unanswered.set(command.id, { command, resolve }));
  }

  sync() {
    this.#socket.send({ type: "sync" });
  }
}
