// The list of chat messages. Each is drawn once, so a screen reader reads it once and focus is
// kept.

import { fill, gettext } from "../../core/assets/i18n.js";
import { playerUrl } from "../../core/assets/urls.js";
import { wordsOf } from "./phrases.js";

const NEAR_END_PX = 40;

export function setNameLink(link, { player_id, name, bot }) {
  link.dataset.profile = playerUrl(player_id);
  link.textContent = bot ? fill(gettext("[bot] %(name)s"), { name }) : name;
}

/**
 * Makes names link to profiles, except for a player: a stray tap must not take them off the table.
 */
export function linkNames(panel, isPlaying) {
  for (const link of panel.querySelectorAll("[data-profile]")) {
    if (isPlaying) link.removeAttribute("href");
    else link.href = link.dataset.profile;
  }
}

export class Log {
  #root;
  #template;
  #handlers;
  #rows = new Map();
  #followsEnd = true;

  /** The handlers `mute` and `report` are called with the line whose button was pressed. */
  constructor(root, template, handlers) {
    this.#root = root;
    this.#template = template;
    this.#handlers = handlers;
    root.addEventListener("scroll", () => {
      this.#followsEnd = root.scrollHeight - root.scrollTop - root.clientHeight < NEAR_END_PX;
    });
    new ResizeObserver(() => this.#followsEnd && this.toEnd()).observe(root);
  }

  /** Draws the lines, and returns those that are new. */
  draw({ lines, player_id: you }) {
    const ids = new Set(lines.map((line) => line.id));
    for (const [id, row] of this.#rows) {
      if (ids.has(id)) continue;
      if (row.contains(document.activeElement)) this.#root.focus();
      row.remove();
      this.#rows.delete(id);
    }
    const added = lines.filter((line) => !this.#rows.has(line.id));
    const lastWithheld = lines.findLast((line) => line.withheld && line.player_id === you);
    lines.forEach((line, index) => {
      if (!this.#rows.has(line.id)) {
        this.#rows.set(line.id, this.#row(line, you));
        this.#root.insertBefore(this.#rows.get(line.id), this.#root.children[index] ?? null);
      }
      const row = this.#rows.get(line.id);
      row.querySelector("[data-action=report]").disabled = line.reported;
      row.querySelector(".chat-withheld").hidden = line !== lastWithheld;
    });
    if (added.length && this.#followsEnd) this.toEnd();
    // The list becomes live after it is drawn, or a screen reader would read the whole history.
    requestAnimationFrame(() => this.#root.setAttribute("aria-live", "polite"));
    return added;
  }

  toEnd() {
    this.#followsEnd = true;
    this.#root.scrollTop = this.#root.scrollHeight;
  }

  #row(line, you) {
    const row = this.#template.content.firstElementChild.cloneNode(true);
    setNameLink(row.querySelector("a"), line);
    row.querySelector("bdi").textContent = wordsOf(line);
    if (!line.spectator) row.querySelector(".chat-spectator")?.remove();
    row.classList.toggle("mine", line.player_id === you);

    const more = row.querySelector(".chat-more");
    more.hidden = !you || line.player_id === you;
    more.addEventListener("click", () => this.#toggle(more));
    for (const button of row.querySelectorAll("[data-action]")) {
      button.addEventListener("click", () => {
        this.#toggle(more);
        more.focus();
        this.#handlers[button.dataset.action](line);
      });
    }
    return row;
  }

  #toggle(more) {
    const wasOpen = this.#root.querySelector("[aria-expanded=true]");
    wasOpen?.setAttribute("aria-expanded", false);
    if (wasOpen === more) return;
    more.setAttribute("aria-expanded", true);
    more.parentElement.scrollIntoView({ block: "nearest" });
  }
}
