// Preferences kept on the device. The checkboxes in the page hold the defaults.

const keyOf = (box) => `table.${box.dataset.setting}`;

/** Returns an object of booleans by setting, which stays current. `changed` hears it too. */
export function keepSettings(boxes, changed) {
  const settings = {};
  for (const box of boxes) {
    box.checked = recall(keyOf(box)) ?? box.defaultChecked;
    settings[box.dataset.setting] = box.checked;
    box.addEventListener("change", () => {
      settings[box.dataset.setting] = box.checked;
      remember(keyOf(box), box.checked);
      changed(settings);
    });
  }
  changed(settings);
  return settings;
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Storage is blocked or full, so the choice lasts only as long as the page.
  }
}
