// @ts-check
// Shows a table in place of the lobby, a tournament's page or another table, with no page load. The
// member's socket stays open, and the browser's permission to play sound is kept.

import { ignoreDoubleTaps } from "../../../core/assets/double_taps.js";
import { changeAddress, pageSignal, setInPlaceHandler } from "../../../core/assets/navigation.js";
import { tableCodeIn } from "../../../core/assets/urls.js";
import { openTable } from "./table_page.js";

/** The parts of the page that a table replaces. The member's banners above them stay. */
const CONTENT = "body > :is(header, main, footer, .heads-up, .announcement)";
const OTHER_STYLES = "link[rel=stylesheet]:not(#site-styles, #table-styles)";

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("table-template"));
/** The table's stylesheet, once it has loaded. Until then, a table is reached by a page load. */
let styles = /** @type {HTMLLinkElement | null} */ (document.getElementById("table-styles"));
let isAtTable = false;

/** Fetches the table's styles early, as every player would ask at once when a round is seated. */
function fetchStyles() {
  const link = document.createElement("link");
  Object.assign(link, { id: "table-styles", rel: "stylesheet", media: "not all" });
  link.href = String(template.dataset.styles);
  link.onload = () => {
    styles = link;
  };
  document.head.append(link);
}

/** @param {boolean} isInPlace Whether the page showed something else before. */
function showTable(isInPlace) {
  if (!isAtTable) ignoreDoubleTaps(window, "#dock .raised");
  isAtTable = true;
  for (const old of document.querySelectorAll(`${CONTENT}, ${OTHER_STYLES}`)) old.remove();
  if (styles) styles.media = "all";
  document.body.className = "table-page";
  const table = document.importNode(template.content, true);
  document.querySelector(".skip")?.after(...table.querySelectorAll(".table-bar"));
  template.before(table);
  scrollTo(0, 0);
  openTable({ ...template.dataset, isInPlace, signal: pageSignal() });
}

/** @param {URL} url */
function goTo({ origin, pathname, hash }) {
  const isNewTable = tableCodeIn(pathname) && pathname !== location.pathname;
  // A visitor needs a page load, as the page's sign-in links lead back to its original address.
  const isMember = !("visitor" in document.body.dataset);
  if (!(isNewTable && origin === location.origin && !hash && isMember && styles)) return false;
  // Only the first table adds to the history, so Back does not go through every table of an
  // evening.
  changeAddress(pathname, { replace: isAtTable });
  showTable(true);
  return true;
}

setInPlaceHandler(goTo);

// This listens on the window, so it runs after the table has decided which links open a new tab.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (goTo(new URL(link.href))) event.preventDefault();
});

if (styles) showTable(false);
else fetchStyles();
