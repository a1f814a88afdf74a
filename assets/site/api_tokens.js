// Copies a token that has just been made.

import { copyOnClick } from "./copying.js";

const button = document.getElementById("copy");

if (button) copyOnClick(button, document.getElementById("secret"));
