// A notice that says why the server has closed a socket. All of a page's sockets share it.

import { gettext } from "./i18n.js";

/** Maps each closed socket to its text and to the function that reconnects it. */
const closedSockets = new Map();
let notice = null;

function build() {
  const button = Object.assign(document.createElement("button"), {
    textContent: gettext("Reconnect"),
    onclick: () => {
      for (const { retry } of closedSockets.values()) retry();
    },
  });
  notice = Object.assign(document.createElement("div"), { className: "socket-notice" });
  notice.setAttribute("role", "alert");
  notice.append(document.createElement("span"), button);
  document.body.append(notice);
}

export function showSocketNotice(socket, text, retry) {
  closedSockets.set(socket, { text, retry });
  if (!notice) build();
  notice.firstChild.textContent = text;
}

export function clearSocketNotice(socket) {
  if (!closedSockets.delete(socket) || closedSockets.size) return;
  notice.remove();
  notice = null;
}
