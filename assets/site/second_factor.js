// Copies the key for an authenticator app.

import { copyOnClick } from "./copying.js";

copyOnClick(document.getElementById("copy"), document.getElementById("secret"));
