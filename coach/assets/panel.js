// A server-rendered panel. Its form is sent in the background, and it polls while work is pending.

import { parsePage } from "../../core/assets/dom.js";

const MIN_POLL_MS = 300;
const MAX_POLL_MS = 3000;

/**
 * `root` has the panel's URL in `data-address`, and one `data-part` child. `drawn` is called after
 * each change.
 */
export function keepPanelCurrent(root, drawn = () => {}) {
  let timer = 0;
  let pollMs = MIN_POLL_MS;
  let shown = "";
  let latest = 0;

  async function load(options) {
    const number = ++latest;
    clearTimeout(timer);
    const markup = await fetch(root.dataset.address, { redirect: "error", ...options })
      .then((response) => response.text())
      .catch(() => "");
    if (number !== latest) return;
    const part = parsePage(markup).querySelector("[data-part]");
    // Polling slows down while the answer stays the same.
    pollMs = part && markup !== shown ? MIN_POLL_MS : Math.min(1.5 * pollMs, MAX_POLL_MS);
    if (!part) showError();
    else if (markup !== shown) draw(part);
    shown = part ? markup : "";
    pollIfPending();
  }

  function draw(part) {
    if (root.contains(document.activeElement)) root.focus({ preventScroll: true });
    root.replaceChildren(part);
    part.querySelector("[data-trouble]:not([hidden])")?.scrollIntoView({ block: "nearest" });
    drawn();
  }

  function showError() {
    const notice = root.querySelector("[data-trouble]");
    notice.textContent = notice.dataset.trouble;
    notice.classList.add("error");
    notice.hidden = false;
  }

  function pollIfPending() {
    if (root.querySelector("[data-pending]")) timer = setTimeout(load, pollMs);
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    load({ method: "POST", body: new FormData(event.target) });
  });
  pollIfPending();
}
