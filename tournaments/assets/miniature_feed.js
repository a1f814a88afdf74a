// The socket that all of a page's miniatures share. It asks only for the tables near the screen.

import { LiveSocket } from "../../core/assets/socket.js";

/** The server's limit, in `tournaments/pages/consumers.py`. */
const MAX_MINIATURES = 24;
const SETTLE_MS = 150;
const RETRY_MS = 4000;

export class MiniatureFeed {
  #socket;
  #version = 0;
  /**
   * The latest view for each table's code. They are kept here, as a refresh may replace elements.
   */
  #views = new Map();
  #near = new Set();
  #timer = 0;
  #observer = new IntersectionObserver((entries) => this.#see(entries), { rootMargin: "200px" });

  constructor(path) {
    this.#socket = new LiveSocket(`${path}?patient=tables`, {
      version: () => this.#version,
      beat: ({ version }) => {
        this.#version = version; // the tournament's version, which miniatures do not follow
      },
      message: (message) => this.#receive(message),
      status: (isUp) => {
        document.body.toggleAttribute("data-miniatures-offline", !isUp);
        if (isUp) this.#ask();
      },
    });
  }

  add(miniature) {
    this.#draw(miniature);
    this.#observer.observe(miniature);
  }

  remove(miniature) {
    this.#observer.unobserve(miniature);
    this.#near.delete(miniature);
    this.#askSoon();
  }

  #see(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && target.isConnected) {
        this.#near.add(target);
        this.#draw(target);
      } else this.#near.delete(target);
    }
    this.#askSoon();
  }

  #askSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), SETTLE_MS);
  }

  #ask() {
    const offCentre = (each) => Math.abs(each.getBoundingClientRect().top - innerHeight / 2);
    const nearest = [...this.#near].sort((one, other) => offCentre(one) - offCentre(other));
    const tables = nearest.slice(0, MAX_MINIATURES).map((each) => each.dataset.code);
    this.#socket.send({ type: "show", id: "show", tables });
  }

  #receive(message) {
    if (message.type === "refused") setTimeout(() => this.#askSoon(), RETRY_MS);
    if (message.type !== "miniature") return;
    this.#views.set(message.code, message);
    for (const each of this.#near) if (each.dataset.code === message.code) this.#draw(each);
  }

  #draw(miniature) {
    const view = this.#views.get(miniature.dataset.code);
    if (view) miniature.draw(view);
  }
}
