// A socket that mends itself. The server beats every few seconds, so silence means a dead line.

const SILENCE_MS = 10_000;
const LONGEST_RETRY_MS = 4000;
const SIGNED_OUT = 4001;

/** `crypto.randomUUID` is missing over plain HTTP, which is how a club's own network serves. */
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class LiveSocket {
  #url;
  #handlers;
  #socket = null;
  #timer = 0;
  #failures = 0;
  #heardAt = 0;
  #unanswered = new Map();

  /**
   * `beat` gets heartbeats, and `message` the rest. `version` tells what the page is showing, so that
   * the state is asked for again when a heartbeat disagrees. `status` hears true and false.
   * `signedOut` is for a page that has something better to do than go to the sign-in.
   */
  constructor(path, { message, version, status = () => {}, beat = () => {}, signedOut }) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#url = `${scheme}://${location.host}${path}?lang=${document.documentElement.lang}`;
    this.#handlers = { message, version, status, beat, signedOut };
    this.#open();
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#lost());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /**
   * Send a command, and resolve to its `ack` or `refused`. After a broken line it goes again under
   * the same id, unless `lastsMs` has passed: then it is forgotten.
   */
  ask(fields, lastsMs = Number.POSITIVE_INFINITY) {
    const command = { ...fields, id: newId() };
    this.send(command);
    const until = Date.now() + lastsMs;
    return new Promise((resolve) => this.#unanswered.set(command.id, { command, resolve, until }));
  }

  /** Returns whether the message left. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #open() {
    this.#drop();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => this.#opened();
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = (event) =>
      event.code === SIGNED_OUT ? this.#signedOut() : this.#lost();
    this.#expectWord();
  }

  #opened() {
    for (const [id, { command, until }] of this.#unanswered) {
      if (Date.now() < until) this.send(command);
      else this.#unanswered.delete(id);
    }
    this.#handlers.status(true);
  }

  #hear(message) {
    this.#failures = 0;
    this.#expectWord();
    const asked = this.#unanswered.get(message.id);
    if (asked) {
      this.#unanswered.delete(message.id);
      return asked.resolve(message);
    }
    if (message.type !== "beat") return this.#handlers.message(message);
    this.#handlers.beat(message);
    if (message.version !== this.#handlers.version()) this.send({ type: "sync" });
  }

  #expectWord() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.#drop();
    this.#handlers.status(false);
    // Spread out, so that a whole club does not knock at once when the Wi-Fi comes back.
    const wait =
      Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#open(), wait);
  }

  #signedOut() {
    this.#drop();
    // The tab that signed out is already on its way elsewhere, and must not be interrupted.
    const signIn = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
    this.#timer = setTimeout(this.#handlers.signedOut ?? (() => location.assign(signIn)), 1500);
  }

  /** A locked phone stops timers, so the socket may have died with nothing noticing. */
  #wake() {
    if (this.#socket && Date.now() - this.#heardAt < SILENCE_MS / 2) this.send({ type: "sync" });
    else this.#open();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
