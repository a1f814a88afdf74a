// Finding, building and updating elements. Strings become text nodes, so a name is never markup.

export const byId = (id) => document.getElementById(id);

export const parsePage = (markup) => new DOMParser().parseFromString(markup, "text/html");

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Words for a screen reader only. */
export const screenReaderText = (text) => element("span", "unseen", text);

/** `data` becomes its `data-` attributes, by which a listener further up knows what it asks for. */
export function buttonElement(className, data, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  Object.assign(made.dataset, data);
  return made;
}

/** Something drawn, for which a screen reader says `label`. */
export function labelledImage(className, label, ...children) {
  const made = element("span", className, ...children);
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", label);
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
