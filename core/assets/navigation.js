// Takes the reader elsewhere: by loading a page, or to a table in this same one.

/** After this long the same order is obeyed again, since the reader may have stopped the first. */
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

/** Several parts of a page may hear the same news, and a second load would abort the first. */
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
 * Aborts when what the page now shows gives way to a table. Its sockets, timers and listeners on
 * the window must end with it.
 * @returns {AbortSignal}
 */
export const pageSignal = () => content.signal;

/** @param {() => void} listener Hears of each change of address that needed no page load. */
export function onAddressChange(listener) {
  addressListeners.push(listener);
}

/**
 * End what the page shows, and take another address.
 * @param {string} path
 * @param {{replace: boolean}} options Whether it takes the place of this one in the history.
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
// Back from a table that was shown in place. What was here before is gone, and was out of date.
addEventListener("popstate", () => location.pathname === shownPath || location.reload());
