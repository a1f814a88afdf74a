// Copies a token that has just been made.

const button = document.getElementById("copy");

if (button) {
  // Reloading would otherwise send the form again, and make a second token.
  history.replaceState(null, "", location.href);
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(document.getElementById("secret"));
    // `navigator.clipboard` is missing over plain HTTP, which is how a club's own network serves.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
