// Says that a live page has lost the server, since it would otherwise look current.

import { statusText } from "./socket.js";

/** A socket that mends itself sooner than this is not worth a word. */
const PATIENCE_MS = 2000;

/** Returns a socket's `status` handler. */
export function offlineNotice() {
  const notice = Object.assign(document.createElement("div"), { className: "offline-notice" });
  notice.setAttribute("role", "alert");
  notice.textContent = statusText(false);
  let timer = 0;
  return (isUp) => {
    if (isUp) {
      clearTimeout(timer);
      timer = 0;
      notice.remove();
    } else timer ||= setTimeout(() => document.body.append(notice), PATIENCE_MS);
  };
}
