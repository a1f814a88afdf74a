// Says that a live page has lost the server, since it would otherwise look current.

import { pageSignal } from "./navigation.js";
import { statusText } from "./socket.js";

/** A socket that mends itself sooner than this is not worth a word. */
const DELAY_MS = 2000;

/** Returns a socket's `status` handler. */
export function offlineNotice() {
  const notice = Object.assign(document.createElement("div"), { className: "offline-notice" });
  notice.setAttribute("role", "alert");
  notice.textContent = statusText(false);
  let timer = 0;
  function hide() {
    clearTimeout(timer);
    timer = 0;
    notice.remove();
  }
  pageSignal().addEventListener("abort", hide);
  return (isUp) => {
    if (isUp) hide();
    else timer ||= setTimeout(() => document.body.append(notice), DELAY_MS);
  };
}
