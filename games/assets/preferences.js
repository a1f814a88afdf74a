// Preferences kept on the device. The checkboxes in the page hold the defaults.

import { recall, remember } from "../../core/assets/storage.js";

const keyOf = (setting) => `table.${setting}`;

/** Returns an object of booleans by setting, which stays current. `changed` hears it too. */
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

/** For a page that shows cards and has no settings of its own. */
export function applyDeckPreference() {
  const isChosen = recall("localStorage", keyOf("fourColours")) === "true";
  document.body.classList.toggle("four-colours", isChosen);
}
