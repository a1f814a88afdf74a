// Sends a `data-once` form only once.
// A second tap would abandon the answer to the first, and a one-time link with it.

const PATIENCE_MS = 8000;
const sent = new Set();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-once]")) return;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), PATIENCE_MS);
});

addEventListener("pageshow", () => sent.clear());
