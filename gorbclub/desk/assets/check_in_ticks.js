// @ts-check
// Keeps the door's ticks while the organizer leaves the list to add a walk-in or show a link.

import { recall, remember } from "../../../core/assets/storage.js";

const form = document.getElementById("regulars");

if (form instanceof HTMLFormElement) {
  const key = `door:${form.dataset.tournament}`;
  const ticked = recall("sessionStorage", key).split(",");
  for (const box of form.querySelectorAll("input")) {
    if (box.name === "member") box.checked = ticked.includes(box.value);
  }
  form.addEventListener("change", () =>
    remember("sessionStorage", key, new FormData(form).getAll("member").join()),
  );
  form.addEventListener("submit", () => remember("sessionStorage", key, ""));
}
