// Handles touch, mouse and keyboard input on the player's cards and calls.

const ACTIONS = "[data-call], [data-card]";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Controls {
  #dock;
  #pointer = "";
  #usesKeys = false;

  /** `choose` gets an action and whether it was chosen by touch. `cancel` is called on Escape. */
  constructor(dock, { choose, cancel }, signal) {
    this.#dock = dock;
    // Safari reports every click as a mouse click, so the pointer type comes from `pointerdown`.
    const press = (event) => {
      this.#pointer = event.pointerType;
      this.#usesKeys = false;
    };
    addEventListener("pointerdown", press, { signal });
    dock.addEventListener("click", (event) => {
      const button = event.target.closest(ACTIONS);
      const byFinger = event.detail > 0 && this.#pointer === "touch";
      // A click without a press comes from the keyboard or a screen reader.
      if (event.detail === 0) this.#usesKeys = true;
      if (button) choose(button.dataset.card ?? button.dataset.call, byFinger);
    });
    const key = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      this.#usesKeys = true;
      if (!this.#hasFocus()) return;
      if (event.key === "Escape") cancel();
      else if (event.key in STEPS) this.#step(STEPS[event.key]);
      // A key held down would play the whole hand.
      else if (event.key === "Enter" && event.repeat) event.preventDefault();
    };
    addEventListener("keydown", key, { signal });
  }

  /**
   * Runs `draw`, then moves a keyboard player's focus to a legal action if it was lost or their
   * turn has come.
   */
  preserveFocus(draw) {
    const couldMove = this.#dock.querySelector("[data-legal]");
    const wasHere = this.#hasFocus();
    draw();
    if (!this.#usesKeys || !wasHere) return;
    const focused = document.activeElement;
    const isLost = !this.#buttons().includes(focused);
    const legal = this.#dock.querySelector("[data-legal]");
    const turnHasCome = legal && !couldMove && !focused.matches("[data-legal]");
    if (isLost || turnHasCome) (legal ?? this.#dock).focus({ preventScroll: true });
  }

  #hasFocus() {
    const focused = document.activeElement;
    return (
      focused === document.body || focused.contains(this.#dock) || this.#dock.contains(focused)
    );
  }

  #buttons() {
    return [...this.#dock.querySelectorAll("button, a, input")].filter((each) => each.offsetParent);
  }

  #step(step) {
    const buttons = this.#buttons();
    const at = buttons.indexOf(document.activeElement);
    buttons.at(at < 0 ? Math.min(0, step) : (at + step) % buttons.length)?.focus();
  }
}
