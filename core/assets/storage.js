// The browser's storage, which throws when it is blocked or full. Nothing is remembered then.

/** `storage` is "localStorage" or "sessionStorage": a name, since even reaching for one can throw. */
export function recall(storage, key) {
  try {
    return window[storage].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Empty text forgets the key. */
export function remember(storage, key, text) {
  try {
    if (text) window[storage].setItem(key, text);
    else window[storage].removeItem(key);
  } catch {
    // The page works without it.
  }
}
