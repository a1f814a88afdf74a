// @ts-check
// Passing a link or a text on: by the device's share sheet where there is one, or else by copying.

import { element } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Opens the share sheet, and calls `instead` if there is none or it fails.
 * @param {ShareData} data
 * @param {() => void} instead
 */
export function share(data, instead) {
  if (!navigator.share) return instead();
  navigator.share(data).catch((error) => error.name === "AbortError" || instead());
}

/**
 * Selects a field's text and copies it. Returns false if the browser refuses.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyFrom(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  // `navigator.clipboard` is missing over plain HTTP, which a club's own network uses.
  return document.execCommand("copy");
}

/**
 * Answers a tap on a button that has a link in `data-shares` or a text in `data-copies-text`.
 * @param {Event} event
 */
export function passOn({ target }) {
  const button = /** @type {Element} */ (target).closest("[data-shares], [data-copies-text]");
  if (!(button instanceof HTMLElement)) return;
  const { shares: url, copiesText = "" } = button.dataset;
  if (url) share({ url }, () => copy(button, url, gettext("Link copied.")));
  else copy(button, copiesText, gettext("Copied. Paste it into a chat."));
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} done
 */
function copy(button, text, done) {
  const field = element("textarea", "unseen", text);
  field.readOnly = true; // or a phone would open its keyboard
  button.after(field);
  const isCopied = copyFrom(field);
  field.remove();
  button.focus();
  if (!isCopied) return void prompt(gettext("Copy the selected text."), text);
  const toast = element("p", "toast");
  toast.setAttribute("role", "status");
  document.body.append(toast);
  // A screen reader announces only a change to a status that is already on the page.
  setTimeout(() => toast.append(done), 50);
  setTimeout(() => toast.remove(), 2500);
}
