// Copies a token that has just been made.

import { copyOnClick } from "./copying.js";

const button = document.getElementById("copy");

if (button) {
  // Reloading would otherwise send the form again, and make a second token.
  history.replaceState(null, "", location.href);
  copyOnClick(button, document.getElementById("secret"));
}
