// A button that copies a secret shown on the page.

export function copyOnClick(button, secret) {
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(secret);
    // `navigator.clipboard` is missing over plain HTTP, which is how a club's own network serves.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
