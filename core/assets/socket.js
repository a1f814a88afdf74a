// A socket that mends itself. The server beats every few seconds, so silence means a dead line.

import { gettext } from "./i18n.js";
import { navigateTo, pageSignal } from "./navigation.js";
import { clearSocketNotice, showSocketNotice } from "./socket_notice.js";

const SILENCE_TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 300;
const MAX_RETRY_MS = 4000;
/** While the server's database is away it answers `server_error`, and the command goes again. */
const RESEND_MS = 1000;
const MAX_RESENDS = 30;
/** A rest is the longer wait after the server has closed a socket for going over a limit. */
const FIRST_COOLDOWN_MS = 10_000;
const MAX_COOLDOWN_MS = 120_000;

// The first is the protocol's own, and the rest are as in `core/sockets/close_codes.py`.
const TOO_LARGE = 1009;
const SIGNED_OUT = 4001;
const DISPLACED = 4008;
const TOO_FAST = 4029;
const CROWDED = 4030;
const LIMIT_MESSAGES = {
  [DISPLACED]: gettext(
    "You have too many tabs open, so this one has stopped updating. Close some.",
  ),
  [TOO_FAST]: gettext("This page sent too much at once. It will reconnect shortly."),
  [CROWDED]: gettext(
    "There are too many connections from your network. This page will try again shortly.",
  ),
};

const EXPIRED = gettext("That did not get through. Try again.");

/** `crypto.randomUUID` is missing over plain HTTP, which is how a club's own network serves. */
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** From half of the wait to all of it, so that a whole club does not reconnect at one instant. */
const jitter = (ms) => ms * (0.5 + Math.random() / 2);

/** What a page says of its connection: nothing, while it is up. */
export const statusText = (isUp) => (isUp ? "" : gettext("Connection lost. Reconnecting…"));

export class LiveSocket {
  #url;
  #handlers;
  #socket = null;
  #timer = 0;
  #failures = 0;
  #lastMessageAt = 0;
  #cooldowns = 0;
  #hasEnded = false;
  #unanswered = new Map();

  /**
   * `beat` gets heartbeats, and `message` the rest. `version` tells what the page is showing, so that
   * the state is asked for again when a heartbeat disagrees. `status` hears whether it is up.
   * `signedOut` is for a page that has something better to do than go to the sign-in.
   * It closes when the page gives way to a table, unless it `outlivesPage`.
   */
  constructor(
    path,
    { message, version, status = () => {}, beat = () => {}, signedOut, outlivesPage = false },
  ) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#url = new URL(`${scheme}://${location.host}${path}`);
    this.#url.searchParams.set("language", document.documentElement.lang);
    this.#handlers = { message, version, status, beat, signedOut };
    this.#open();
    const signal = outlivesPage ? undefined : pageSignal();
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), {
      signal,
    });
    signal?.addEventListener("abort", () => this.#end());
  }

  /**
   * Send a command, and resolve to its `ack` or `refused`. After a broken line or a server's
   * failure it goes again under the same id, unless `timeoutMs` has passed: then it is given up.
   */
  ask(fields, timeoutMs = Number.POSITIVE_INFINITY) {
    const command = { ...fields, id: newId() };
    this.send(command);
    const until = Date.now() + timeoutMs;
    return new Promise((resolve) =>
      this.#unanswered.set(command.id, { command, resolve, until, resends: 0 }),
    );
  }

  /** The message is dropped if the line is down. Use `ask` for one that must arrive. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open() {
    this.#disconnect();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => this.#opened();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#closed(event.code);
    this.#restartSilenceTimer();
  }

  #opened() {
    for (const [id, { command, until, resolve }] of this.#unanswered) {
      if (Date.now() < until) this.send(command);
      else if (this.#unanswered.delete(id))
        resolve({ type: "refused", id, code: "expired", message: EXPIRED });
    }
    this.#handlers.status(true);
  }

  #receive(message) {
    this.#failures = 0;
    if (message.type === "beat") this.#cooldowns = 0;
    clearSocketNotice(this);
    this.#restartSilenceTimer();
    const asked = this.#unanswered.get(message.id);
    if (asked && message.code === "server_error" && this.#resendSoon(asked)) return;
    if (asked) {
      this.#unanswered.delete(message.id);
      return asked.resolve(message);
    }
    if (message.type !== "beat") return this.#handlers.message(message);
    this.#handlers.beat(message);
    if (message.version !== this.#handlers.version()) this.send({ type: "sync" });
  }

  /** Returns false when it has been tried enough, and the player should be told. */
  #resendSoon(asked) {
    if (asked.resends++ >= MAX_RESENDS || Date.now() + RESEND_MS >= asked.until) return false;
    // If the socket is replaced meanwhile, the new one sends the command as it opens.
    const socket = this.#socket;
    setTimeout(() => socket === this.#socket && this.send(asked.command), RESEND_MS);
    return true;
  }

  #restartSilenceTimer() {
    this.#lastMessageAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_TIMEOUT_MS);
  }

  #closed(code) {
    if (code === SIGNED_OUT) return this.#signedOut();
    // Sent again, the same commands would close the next socket too.
    if (code === TOO_LARGE) this.#giveUp("too_large", gettext("That was too long to send."));
    if (code === TOO_FAST) this.#giveUp("too_fast", LIMIT_MESSAGES[code]);
    if (code in LIMIT_MESSAGES) this.#coolDown(code);
    else this.#lost();
  }

  #giveUp(code, message) {
    for (const [id, { resolve }] of this.#unanswered)
      resolve({ type: "refused", id, code, message });
    this.#unanswered.clear();
  }

  /** After meeting a limit, knocking again at once would only keep it shut. */
  #coolDown(code) {
    this.#disconnect();
    this.#handlers.status(false);
    showSocketNotice(this, LIMIT_MESSAGES[code], () => this.#open());
    // Reconnecting would push out another tab's socket, so a hidden tab waits to be looked at.
    if (code === DISPLACED && document.hidden) return;
    const wait = Math.min(MAX_COOLDOWN_MS, FIRST_COOLDOWN_MS * 2 ** this.#cooldowns++);
    this.#timer = setTimeout(() => this.#open(), jitter(wait));
  }

  #lost() {
    if (this.#hasEnded) return;
    this.#disconnect();
    this.#handlers.status(false);
    const wait = Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), jitter(wait));
  }

  /** Commands that have had no answer are dropped, and whoever asked hears no more. */
  #end() {
    this.#disconnect();
    this.#hasEnded = true;
    clearSocketNotice(this);
  }

  #signedOut() {
    this.#end();
    // The tab that signed out is already on its way elsewhere, and must not be interrupted.
    const here = encodeURIComponent(location.pathname);
    // A visitor is turned out too, if the club shuts its doors, but had no sign-in to lose.
    const ended = "visitor" in document.body.dataset ? "" : "&ended=1";
    const signIn = `/accounts/login/?next=${here}${ended}${location.hash}`;
    this.#timer = setTimeout(this.#handlers.signedOut ?? (() => navigateTo(signIn)), 1500);
  }

  /** A locked phone stops timers, so the socket may have died with nothing noticing. */
  #wake() {
    if (this.#hasEnded) return;
    if (this.#socket && Date.now() - this.#lastMessageAt < SILENCE_TIMEOUT_MS / 2) this.send({ type: "sync" });
    else this.#open();
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
