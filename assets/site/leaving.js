// Takes the page elsewhere. Several parts of it may hear the same news, and a second order to go
// would abort the first and start the wait again.

/** After this long the same order is obeyed again, since the reader may have stopped the first. */
const PATIENCE_MS = 30_000;

let boundFor = null;
let timer = 0;

function forget() {
  boundFor = null;
}

export function leaveFor(url) {
  const { href } = new URL(url, location.href);
  if (href === boundFor) return;
  boundFor = href;
  clearTimeout(timer);
  timer = setTimeout(forget, PATIENCE_MS);
  location.assign(href);
}

addEventListener("pageshow", (event) => event.persisted && forget());
