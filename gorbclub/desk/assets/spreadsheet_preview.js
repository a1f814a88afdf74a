// After an edit, swaps the button that imports the rows for the one that previews them again, so
// that only rows which have been previewed are imported.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.spreadsheet-import"));
const apply = /** @type {HTMLButtonElement} */ (form.querySelector("#apply"));
const add = /** @type {HTMLButtonElement | null} */ (form.querySelector("#add"));

if (add) {
  apply.hidden = true;
  form.addEventListener("input", ({ target }) => {
    if (target === form.elements.namedItem("reason")) return;
    apply.hidden = false;
    add.hidden = true;
  });
}
