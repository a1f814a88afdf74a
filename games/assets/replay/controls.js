// Chooses the step of a replay: by buttons, slider, keys or autoplay.

import { byId } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";

const BUTTON_FOR_KEY = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
  " ": "autoplay",
};

export class ReplayControls {
  #at = null;
  #last = 0;
  #show;
  #durationMs;
  #autoplay = 0;
  #listeners = [];

  /** `show` gets the new step and the previous one. Autoplay spends `durationMs(step)` on each. */
  constructor({ show, durationMs }) {
    this.#show = show;
    this.#durationMs = durationMs;

    const on = (id, type, listener) => byId(id).addEventListener(type, listener);
    on("first", "click", () => this.#stopAt(0));
    on("back", "click", () => this.#stopAt(this.#at - 1));
    on("forward", "click", () => this.#stopAt(this.#at + 1));
    on("last", "click", () => this.#stopAt(this.#last));
    on("slider", "input", ({ target }) => this.#stopAt(target.valueAsNumber));
    on("autoplay", "click", () => (this.#autoplay ? this.#stopAt(this.#at) : this.#playOn()));
    document.addEventListener("keydown", pressButtonFor);
  }

  /** Starts on a hand whose steps run from 0 to `last`. */
  open(last, at = 0) {
    [this.#last, this.#at] = [last, null];
    byId("slider").max = last;
    this.#stopAt(at);
  }

  get isAtEnd() {
    return this.#at === this.#last;
  }

  get at() {
    return this.#at;
  }

  goTo(step) {
    this.#stopAt(step);
  }

  /** `listener` is called after each step is drawn. */
  follow(listener) {
    this.#listeners.push(listener);
  }

  /** Plays on from the current step, once that has had its time. */
  play() {
    if (this.isAtEnd) return;
    this.#autoplay = setTimeout(() => this.#playOn(), this.#durationMs(this.#at));
    byId("autoplay").setAttribute("aria-pressed", true);
  }

  #playOn() {
    this.#stopAt(this.isAtEnd ? 0 : this.#at + 1);
    this.play();
  }

  #stopAt(wanted) {
    clearTimeout(this.#autoplay);
    this.#autoplay = 0;
    byId("autoplay").setAttribute("aria-pressed", false);

    const [from, at] = [this.#at, Math.max(0, Math.min(this.#last, wanted))];
    if (at === from) return;
    this.#at = at;
    this.#show(at, from);
    this.#draw();
    for (const listener of this.#listeners) listener();
  }

  #draw() {
    const [at, last] = [this.#at, this.#last];
    byId("slider").value = at;
    const words = fill(gettext("Move %(at)s of %(last)s"), { at, last });
    byId("slider").setAttribute("aria-valuetext", words);
    byId("count").textContent = `${at} / ${last}`;
    // Setting `disabled` would take the focus off a button while it is being pressed.
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
    for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === last);
    byId("autoplay").setAttribute("aria-disabled", last === 0);
  }
}

function pressButtonFor(event) {
  const id = BUTTON_FOR_KEY[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.matches("button, summary, [type=checkbox]")) return;
  event.preventDefault();
  byId(id).click();
}
