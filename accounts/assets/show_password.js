// Adds a checkbox that reveals a new password, which is typed only once and often on a phone.

import { element } from "../../core/assets/dom.js";
import { gettext } from "../../core/assets/i18n.js";

export function addShowPasswordBox(field) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox" });
  field.after(element("label", "tick", tick, gettext("Show it")));
  tick.addEventListener("change", () => {
    field.type = tick.checked ? "text" : "password";
  });
}
