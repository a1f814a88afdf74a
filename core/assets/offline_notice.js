// Shows a notice while a live page has no connection, since the page would still look current.

import { pageSignal } from "./navigation.js";
import { statusText } from "./socket.js";

/** No notice is shown if the socket reconnects within this time. */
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
