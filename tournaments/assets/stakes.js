// @ts-check
// The panel that says what is at stake at a tournament's table. It is fetched only while open.

import { parsePage } from "../../core/assets/dom.js";

/**
 * Returns a function to call with the table's address, and a key that changes with each result.
 * @param {HTMLDetailsElement | null} panel It is missing at a table outside a tournament.
 * @returns {(table: string, key: unknown) => void}
 */
export function followStakes(panel) {
  let [address, wanted, asked] = ["", "", ""];

  async function refresh() {
    if (!panel?.open || wanted === asked) return;
    asked = wanted;
    const mine = asked;
    const markup = await fetch(address, { cache: "no-store" })
      .then((response) => response.text())
      .catch(() => "");
    if (mine !== asked) return;
    const part = parsePage(markup).querySelector("[data-part]");
    const body = /** @type {HTMLElement} */ (panel.lastElementChild);
    body.replaceChildren(part ?? String(body.dataset.trouble));
    if (!part) asked = "";
  }

  // Other tables play on meanwhile, so each opening asks afresh.
  panel?.addEventListener("toggle", () => {
    asked = "";
    refresh();
  });
  return (table, key) => {
    [address, wanted] = [`${table}stakes/`, `${table} ${key}`];
    refresh();
  };
}
