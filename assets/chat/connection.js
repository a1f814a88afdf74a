// A room's socket.

import { LiveSocket } from "../site/socket.js";

export class ChatConnection {
  #socket;
  #version = 0;

  /** `view` is called with each view of the room, and `status` with whether the socket is up. */
  constructor(path, { view, status }) {
    this.#socket = new LiveSocket(path, {
      version: () => this.#version,
      message: (message) => {
        if (message.type !== "chat") return;
        this.#version = message.version;
        view(message);
      },
      status,
    });
  }

  /** Resolves to null once the command is done, or to the reason why it was refused. */
  async ask(fields) {
    return (await this.#socket.ask(fields)).message ?? null;
  }

  sync() {
    this.#socket.send({ type: "sync" });
  }
}
