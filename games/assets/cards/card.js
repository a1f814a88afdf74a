// <gorb-card card="QH"> shows one card, face down if it has no `card`. CSS sets its width.

import { gettext } from "../../../core/assets/i18n.js";
import { faceOf } from "./art.js";
import { cardName, isCard } from "./deck.js";

class GorbCard extends HTMLElement {
  static observedAttributes = ["card"];
  #drawn;

  connectedCallback() {
    this.#draw();
  }

  attributeChangedCallback() {
    this.#draw();
  }

  #draw() {
    const card = this.getAttribute("card");
    if (card === this.#drawn) return;
    this.#drawn = card;
    this.setAttribute("role", "img");
    this.setAttribute("aria-label", isCard(card) ? cardName(card) : gettext("a card, face down"));
    this.innerHTML = isCard(card) ? faceOf(card) : "";
  }
}

customElements.define("gorb-card", GorbCard);

/** Makes a card, which is face down if `card` is not given. */
export function cardElement(card) {
  const made = document.createElement("gorb-card");
  if (card) made.setAttribute("card", card);
  return made;
}
