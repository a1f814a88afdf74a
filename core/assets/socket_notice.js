// Says why the server has closed a page's sockets. One notice serves them all.

import { gettext } from "./i18n.js";

/** By socket: its words, and how to try again. */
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
