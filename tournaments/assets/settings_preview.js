// Fetches the server's preview of a tournament whenever a setting on its form changes.

import { setText } from "../../core/assets/dom.js";

const PAUSE_MS = 250;

const preview = document.getElementById("preview");
const summary = document.getElementById("gist");
const form = preview.closest("form");
let timer;
let controller;

function showSummary() {
  setText(summary, preview.querySelector("[data-gist]").textContent);
  summary.hidden = false;
}

async function ask() {
  controller?.abort(); // or a slow answer could overwrite a later one
  controller = new AbortController();
  const { signal } = controller;
  try {
    const body = new FormData(form);
    const request = { method: "POST", body, redirect: "error", signal };
    const response = await fetch(preview.dataset.url, request);
    if (!response.ok) throw new Error(response.statusText);
    preview.innerHTML = await response.text();
    preview.classList.remove("stale");
    showSummary();
  } catch {
    if (signal.aborted) return;
    preview.classList.add("stale");
    summary.hidden = true;
  }
}

summary.addEventListener("click", () => {
  preview.closest("details").open = true;
});
// A laptop has room for the estimate beside the form.
if (matchMedia("(min-width: 52rem)").matches) preview.closest("details").open = true;
form.addEventListener("input", ({ target }) => {
  if (["name", "description"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
});
showSummary();
