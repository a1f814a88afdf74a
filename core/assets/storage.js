// Reads and writes the browser's storage. If that is blocked or full, nothing is stored.

/**
 * Returns the stored text, or "". `storage` is the name "localStorage" or "sessionStorage", because
 * even reading that property of the window can throw.
 */
export function recall(storage, key) {
  try {
    return window[storage].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Stores the text. Empty text removes the key. */
export function remember(storage, key, text) {
  try {
    if (text) window[storage].setItem(key, text);
    else window[storage].removeItem(key);
  } catch {
    // The page works without it.
  }
}
