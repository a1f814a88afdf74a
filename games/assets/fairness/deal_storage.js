// Stores notes of what this device saw and sent for each deal. A replay's proof is checked against
// them.

const KEY = "deals";
const MAX_NOTES = 1000;

/** Holds the notes until the page closes, if storage is blocked or full. */
let unstored = null;

/**
 * The name that a table's notes are stored under. It changes after a restore from a backup, which
 * deals the hands again.
 */
export const notesName = (code, restoredAt) => (restoredAt ? `${code}@${restoredAt}` : code);

/**
 * Returns a note. `hand` is a number, or "round" for the note that covers all the table's hands.
 */
export const readNote = (table, hand) => all()[`${table}/${hand}`] ?? {};

/** The names of all the notes that this device has for a table. */
export function allNotesNames(code) {
  const names = Object.keys(all()).map((key) => key.split("/")[0]);
  return [...new Set(names)].filter((name) => name.split("@")[0] === code);
}

/** Adds facts to a note and returns it. Stored facts win, so that a server cannot rewrite them. */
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
