// What this device saw and sent before each deal. It is what a replay's proof is held against.

const KEY = "deals";
const MAX_NOTES = 1000;

/** The notes, where storage is blocked or full. They then last as long as the page. */
let unstored = null;

export const hexOf = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The name of a table's notes. A restore from a backup deals its hands anew, so it gets new ones. */
export const notesName = (code, restoredAt) => (restoredAt ? `${code}@${restoredAt}` : code);

/** `hand` is a number, or "round" for what holds for every hand at the table. */
export const readNote = (table, hand) => all()[`${table}/${hand}`] ?? {};

/** The names of all the notes that this device has for a table. */
export function allNotesNames(code) {
  const names = Object.keys(all()).map((key) => key.split("/")[0]);
  return [...new Set(names)].filter((name) => name.split("@")[0] === code);
}

/** Add to a note and return it. What it says already stands: a server must not rewrite it. */
export function addToNote(table, hand, facts) {
  const [notes, key] = [all(), `${table}/${hand}`];
  notes[key] = { ...facts, ...notes[key] };
  const latest = Object.fromEntries(Object.entries(notes).slice(-MAX_NOTES));
  try {
    localStorage.setItem(KEY, JSON.stringify(latest));
    unstored = null;
  } catch {
    unstored = latest;
  }
  return notes[key];
}

function all() {
  try {
    return unstored ?? { ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return {};
  }
}
