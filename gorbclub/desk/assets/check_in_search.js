// Finds members as the organizer types. The form works without it.

import { parsePage } from "../../../core/assets/dom.js";

const form = document.getElementById("check-in-search");
let request;

form.addEventListener("input", async () => {
  request?.abort();
  request = new AbortController();
  const roll = document.getElementById("check-in-roll");
  roll.toggleAttribute("inert", true); // or a quick tap would add a walk-in under half a name
  const url = `?${new URLSearchParams(new FormData(form))}`;
  try {
    const response = await fetch(url, { signal: request.signal });
    const page = parsePage(await response.text());
    const found = page.getElementById("check-in-roll");
    if (found) roll.replaceWith(found);
    else form.submit();
  } catch (error) {
    if (error.name !== "AbortError") roll.replaceChildren();
  }
});

form.elements.q.addEventListener("focus", (event) => event.target.select());
