// Says why the server has closed a page's sockets. One notice serves them all.

import { gettext } from "./i18n.js";

/** By socket: its words, and how to try again. */
const troubles = new Map();
let notice = null;

function build() {
  const button = Object.assign(document.createElement("button"), {
    textContent: gettext("Reconnect"),
    onclick: () => {
      for (const { retry } of troubles.values()) retry();
    },
  });
  notice = Object.assign(document.createElement("div"), { className: "socket-notice" });
  notice.setAttribute("role", "alert");
  notice.append(document.createElement("span"), button);
  document.body.append(notice);
}

export function showTrouble(socket, words, retry) {
  troubles.set(socket, { words, retry });
  if (!notice) build();
  notice.firstChild.textContent = words;
}

export function clearTrouble(socket) {
  if (!troubles.delete(socket) || troubles.size) return;
  notice.remove();
  notice = null;
}
