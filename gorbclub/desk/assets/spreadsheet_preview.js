// Offers one button at a time: only a list that has been shown as it is can be added.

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
