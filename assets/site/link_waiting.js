// The link that a member sends to whoever is to confirm their sign-in.

import { copyOnClick } from "./copying.js";

copyOnClick(document.getElementById("copy"), document.getElementById("link"));
