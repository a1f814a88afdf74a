// Table preferences, stored on the device. The checkboxes in the page hold the defaults.

import { recall, remember } from "../../core/assets/storage.js";

const keyOf = (setting) => `table.${setting}`;

/**
 * Ties the checkboxes to storage. Returns an object with a boolean for each setting, which is kept
 * current. `changed` is called with it now and after each change.
 */
export function bindPreferences(boxes, changed) {
  const settings = {};
  for (const box of boxes) {
    const kept = recall("localStorage", keyOf(box.dataset.setting));
    box.checked = kept ? kept === "true" : box.defaultChecked;
    settings[box.dataset.setting] = box.checked;
    box.addEventListener("change", () => {
      settings[box.dataset.setting] = box.checked;
      remember("localStorage", keyOf(box.dataset.setting), String(box.checked));
      changed(settings);
    });
  }
  changed(settings);
  return settings;
}

/** Applies the choice of deck on a page that shows cards but has no checkboxes. */
export function applyDeckPreference() {
  const isChosen = recall("localStorage", keyOf("fourColours")) === "true";
  document.body.classList.toggle("four-colours", isChosen);
}
