// Helpers that find, build and update elements. Strings become text nodes, so a member's name can
// never be read as markup.

export const byId = (id) => document.getElementById(id);

export const parsePage = (markup) => new DOMParser().parseFromString(markup, "text/html");

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Makes text that only a screen reader presents. */
export const screenReaderText = (text) => element("span", "unseen", text);

/** Makes a button. `data` becomes its `data-` attributes, for a listener on an ancestor. */
export function buttonElement(className, data, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  Object.assign(made.dataset, data);
  return made;
}

/** Makes an element that a screen reader treats as an image named `label`. */
export function labelledImage(className, label, ...children) {
  const made = element("span", className, ...children);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", label);
  return made;
}

/** Sets the text only if it differs, as a screen reader would repeat it otherwise. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const drawnFrom = new WeakMap();

/** Rebuilds the children only when `key` changes, so that their animations are not restarted. */
export function redraw(target, key, children) {
  if (drawnFrom.get(target) === key) return;
  drawnFrom.set(target, key);
  target.replaceChildren(...children());
}
