// Luck and skill, on a member's own profile.

import { keepPart } from "./panel.js";

keepPart(document.getElementById("luck-panel"));
