// A chat panel: connects a socket to the log, the composer and the list of muted members.

import { setText } from "../../core/assets/dom.js";
import { fill, gettext } from "../../core/assets/i18n.js";
import { statusText } from "../../core/assets/socket.js";
import { recall, remember } from "../../core/assets/storage.js";
import { Composer } from "./composer.js";
import { Log, linkNames, setNameLink } from "./log.js";

const OFF = "chat.off";
const CONFIRMATION_MS = 6000;

/**
 * Starts a chat panel. `send` takes a command, and resolves to null or to the reason for its
 * refusal. `onChange` is called when the room changes or chat is switched. It gets the view, which
 * is null while chat is off, the lines that have appeared, and whether they were said just now.
 * Returns the handlers for the socket: `show` takes each view of the room, and `status` takes
 * whether it is connected.
 */
export function openRoom(panel, send, onChange = () => {}) {
  const part = (name) => panel.querySelector(`.chat-${name}`);
  let view = null;
  let confirmationTimer = 0;
  let wasCutOff = false;

  const log = new Log(part("log"), part("line-template"), {
    mute: ({ player_id, name }) =>
      ask({ type: "mute", player_id }, fill(gettext("Muted: %(name)s"), { name })),
    report: ({ id }) =>
      ask({ type: "report", line_id: id }, gettext("Reported to the organizers.")),
  });

  const composer = new Composer(part("form"), {
    showStatus,
    say(text) {
      log.toEnd();
      return ask({ type: "say", text });
    },
  });

  /** An error stays until the next answer. A confirmation disappears after a while. */
  function showStatus(text, isGood = false) {
    clearTimeout(confirmationTimer);
    setText(part("status"), text);
    part("status").classList.toggle("good", isGood);
    if (isGood) confirmationTimer = setTimeout(() => showStatus(""), CONFIRMATION_MS);
  }

  async function ask(command, done = "") {
    const refusal = await send(command);
    showStatus(refusal ?? done, !refusal);
    return !refusal;
  }

  function show(next) {
    const before = view;
    view = next;
    part("playing").hidden = !view.playing;
    part("hushed").hidden = !view.hushed;
    part("sign-in")?.toggleAttribute("hidden", view.hushed);
    part("log").hidden = view.hushed || (view.playing && !view.may_write);
    composer.draw(view);
    const hasSameMutes = JSON.stringify(view.muted) === JSON.stringify(before?.muted);
    if (!hasSameMutes) drawMuted();
    const added = log.draw(view);
    linkNames(panel, view.playing);
    // Old lines appear too: after a reconnection, on unmuting, and on leaving one's seat.
    report(before ? added : [], !wasCutOff && hasSameMutes && view.playing === before.playing);
    wasCutOff = false;
  }

  function report(added, areFresh) {
    if (panel.hasAttribute("data-off")) onChange(null, [], false);
    else onChange(view, added, areFresh);
  }

  function status(isUp) {
    wasCutOff ||= !isUp;
    showStatus(statusText(isUp));
  }

  function drawMuted() {
    if (part("muted").contains(document.activeElement)) panel.focus();
    const rows = view.muted.map((muted) => {
      const row = part("muted-template").content.firstElementChild.cloneNode(true);
      setNameLink(row.querySelector("a"), muted);
      row.querySelector("button").onclick = () =>
        ask({ type: "unmute", player_id: muted.player_id });
      return row;
    });
    part("muted").hidden = !rows.length;
    part("muted")
      .querySelector("ul")
      .replaceChildren(...rows);
  }

  panel.toggleAttribute("data-off", Boolean(recall("localStorage", OFF)));
  part("switch").addEventListener("click", () => {
    remember("localStorage", OFF, panel.toggleAttribute("data-off") ? "yes" : "");
    report([], false);
  });
  return { show, status };
}
