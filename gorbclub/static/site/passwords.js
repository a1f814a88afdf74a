// A new password is typed only once, often with a thumb, so it can be looked at.

import { gettext } from "./i18n.js";

export function offerToShow(field) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox" });
  const label = Object.assign(document.createElement("label"), { className: "tick" });
  label.append(tick, gettext("Show it"));
  field.after(label);
  tick.addEventListener("change", () => {
    field.type = tick.checked ? "text" : "password";
  });
}
