// Navigation: by loading another page, or by showing a table in place of this page's content.

/** After this long the same address may be loaded again, as the user may have stopped the load. */
const LOAD_TIMEOUT_MS = 30_000;

let loadingUrl = null;
let timer = 0;
let content = new AbortController();
let shownPath = location.pathname;
let showInPlace = () => false;
const addressListeners = [];

function clearLoadingUrl() {
  loadingUrl = null;
}

/**
 * Goes to `url`. A repeated call is ignored: several scripts may react to the same push, and a
 * second load would abort the first.
 */
export function navigateTo(url) {
  const target = new URL(url, location.href);
  if (target.href === loadingUrl || showInPlace(target)) return;
  loadingUrl = target.href;
  clearTimeout(timer);
  timer = setTimeout(clearLoadingUrl, LOAD_TIMEOUT_MS);
  location.assign(target);
}

/** @param {(url: URL) => boolean} show Shows an address with no page load, if it can. */
export function setInPlaceHandler(show) {
  showInPlace = show;
}

/**
 * Returns a signal that aborts when a table replaces the page's content. The content's sockets,
 * timers and listeners on the window must be tied to it.
 * @returns {AbortSignal}
 */
export const pageSignal = () => content.signal;

/** @param {() => void} listener Called when the address changes without a page load. */
export function onAddressChange(listener) {
  addressListeners.push(listener);
}

/**
 * Aborts the signal of the current content, and changes the address without a page load.
 * @param {string} path
 * @param {{replace: boolean}} options Whether to replace the current entry in the history.
 */
export function changeAddress(path, { replace }) {
  content.abort();
  content = new AbortController();
  if (replace) history.replaceState(null, "", path);
  else history.pushState(null, "", path);
  shownPath = path;
  for (const listener of addressListeners) listener();
}

addEventListener("pageshow", (event) => event.persisted && clearLoadingUrl());
// The user has gone back from a table that was shown in place. The earlier content is gone, so the
// page is loaded again.
addEventListener("popstate", () => location.pathname === shownPath || location.reload());
