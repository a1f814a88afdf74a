// Makes a button copy the text of the element whose id is in its `data-copies`.

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(document.getElementById(button.dataset.copies));
    // `navigator.clipboard` is missing over plain HTTP, which a club's own network uses.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
