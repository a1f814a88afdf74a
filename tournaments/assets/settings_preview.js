// Asks the server what the settings on the form come to, whenever one of them changes.

import { setText } from "../../core/assets/dom.js";

const PAUSE_MS = 250;

const preview = document.getElementById("preview");
const gist = document.getElementById("gist");
const form = preview.closest("form");
let timer;
let asking;

function showGist() {
  setText(gist, preview.querySelector("[data-gist]").textContent);
  gist.hidden = false;
}

async function ask() {
  asking?.abort(); // or a slow answer could overwrite a later one
  asking = new AbortController();
  const { signal } = asking;
  try {
    const body = new FormData(form);
    const request = { method: "POST", body, redirect: "error", signal };
    const response = await fetch(preview.dataset.url, request);
    if (!response.ok) throw new Error(response.statusText);
    preview.innerHTML = await response.text();
    preview.classList.remove("stale");
    showGist();
  } catch {
    if (signal.aborted) return;
    preview.classList.add("stale");
    gist.hidden = true;
  }
}

form.addEventListener("input", ({ target }) => {
  if (["name", "description"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
});
showGist();
