// @ts-check
// Fills the markup that all tables share with the texts and links of one table.

import { setText } from "../../../core/assets/dom.js";

/**
 * The message from `gorbclub/web/tables/details.py`.
 * @typedef {object} Details
 * @property {string} static_url Where the server's scripts and styles are. It changes with them.
 * @property {string} code
 * @property {string} kind
 * @property {Record<string, string>} texts
 * @property {Record<string, string>} links
 * @property {import("./table_warning.js").Warning | null} heads_up
 * @property {boolean} has_word Whether a ruling or an answer is waiting to be read.
 */

/** @param {string} selector */
const all = (selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {Details} details */
export function fillInDetails({ kind, texts, links }) {
  for (const part of all("[data-kinds]")) {
    if (part.dataset.kinds?.split(" ").includes(kind)) delete part.dataset.kinds;
    else part.remove();
  }
  for (const part of all("[data-text]")) setText(part, texts[String(part.dataset.text)] ?? "");
  for (const part of all("[data-title]")) part.title = texts[String(part.dataset.title)];
  for (const link of all("[data-link]")) {
    const address = links[String(link.dataset.link)];
    if (address) link.setAttribute("href", address);
    else link.removeAttribute("href");
  }
}
