// Building elements. Strings become text nodes, so a name can never become markup.

import "./cards.js";

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Words for a screen reader only. */
export const unseen = (text) => element("span", "unseen", text);

/** A card, face down if none is named. */
export function cardElement(card) {
  const made = document.createElement("gorb-card");
  if (card) made.setAttribute("card", card);
  return made;
}

/** Rewriting the same text would make a screen reader say it again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const drawnFrom = new WeakMap();

/** Rebuild the children only when `key` changes, so that their animations run undisturbed. */
export function redraw(target, key, children) {
  if (drawnFrom.get(target) === key) return;
  drawnFrom.set(target, key);
  target.replaceChildren(...children());
}
