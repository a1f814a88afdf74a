// @ts-check
// One page for the whole evening: the lobby, an event's page or a table turns into the next table.
// The member's socket stays open, and sound that a tap has allowed stays allowed.

import { ignoreDoubleTaps } from "../../../core/assets/double_taps.js";
import { changeAddress, pageSignal, setInPlaceHandler } from "../../../core/assets/navigation.js";
import { tableCodeIn } from "../../../core/assets/urls.js";
import { openTable } from "./table_page.js";

/** The parts of a page that are its own. The banners above them belong to the member, and stay. */
const CONTENT = "body > :is(header, main, footer, .heads-up, .announcement)";
const OTHER_STYLES = "link[rel=stylesheet]:not(#site-styles, #table-styles)";

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("table-template"));
/** Only once they have come: without them, loading the table's page is the better way there. */
let styles = /** @type {HTMLLinkElement | null} */ (document.getElementById("table-styles"));
let isAtTable = false;

/** Fetch the table's styles ahead of the call, when the whole room would ask at once. */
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
  // A visitor's links to sign in name the table that the page was made for.
  const isMember = !("visitor" in document.body.dataset);
  if (!(isNewTable && origin === location.origin && !hash && isMember && styles)) return false;
  // Back then leads to where the evening's play began, and not through all its tables.
  changeAddress(pathname, { replace: isAtTable });
  showTable(true);
  return true;
}

setInPlaceHandler(goTo);

// On the window, so that the table has had its say on whether a link opens beside it.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (goTo(new URL(link.href))) event.preventDefault();
});

if (styles) showTable(false);
else fetchStyles();
