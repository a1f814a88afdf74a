// Searches the check-in list as the organizer types. The form also works without this script.

import { parsePage } from "../../../core/assets/dom.js";
import "./check_in_ticks.js";

const form = document.getElementById("check-in-search");
let request;

form.addEventListener("input", async () => {
  request?.abort();
  request = new AbortController();
  const roll = document.getElementById("check-in-roll");
  // Until the answer comes, a quick tap could add a new member under a half-typed name.
  roll.toggleAttribute("inert", true);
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
