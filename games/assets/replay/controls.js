// Chooses the step of a replay: by buttons, slider, keys, autoplay or the URL's fragment.

import { byId } from "../../../core/assets/dom.js";
import { fill, gettext } from "../../../core/assets/i18n.js";

// Safari throws if a page calls `replaceState` as often as a dragged slider would.
const ADDRESS_DELAY_MS = 300;
const BUTTON_FOR_KEY = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
  " ": "autoplay",
};

export class ReplayControls {
  #at = null;
  #last;
  #show;
  #durationMs;
  #autoplay = 0;
  #addressTimer = 0;
  #listeners = [];

  /** `show` gets the new step and the previous one. Autoplay spends `durationMs(step)` on each. */
  constructor({ last, show, durationMs }) {
    this.#last = last;
    this.#show = show;
    this.#durationMs = durationMs;
    byId("slider").max = last;

    const on = (id, type, listener) => byId(id).addEventListener(type, listener);
    on("first", "click", () => this.#stopAt(0));
    on("back", "click", () => this.#stopAt(this.#at - 1));
    on("forward", "click", () => this.#stopAt(this.#at + 1));
    on("last", "click", () => this.#stopAt(last));
    on("slider", "input", ({ target }) => this.#stopAt(target.valueAsNumber));
    on("autoplay", "click", () => (this.#autoplay ? this.#stopAt(this.#at) : this.#playOn()));
    document.addEventListener("keydown", pressButtonFor);
    window.addEventListener("hashchange", () => this.#stopAt(stepInAddress() ?? this.#at));
    this.#stopAt(stepInAddress() ?? 0);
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

  #playOn() {
    this.#stopAt(this.#at === this.#last ? 0 : this.#at + 1);
    if (this.#at === this.#last) return;
    this.#autoplay = setTimeout(() => this.#playOn(), this.#durationMs(this.#at));
    byId("autoplay").setAttribute("aria-pressed", true);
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
    if (from !== null) this.#updateAddress();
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

  #updateAddress() {
    clearTimeout(this.#addressTimer);
    const write = () => history.replaceState(null, "", `#${this.#at}`);
    this.#addressTimer = setTimeout(write, ADDRESS_DELAY_MS);
  }
}

function stepInAddress() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
}

function pressButtonFor(event) {
  const id = BUTTON_FOR_KEY[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.matches("button, summary, [type=checkbox]")) return;
  event.preventDefault();
  byId(id).click();
}
