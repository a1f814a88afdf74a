// Luck and skill, on a member's own profile.

import { keepPart } from "./part.js";

keepPart(document.getElementById("luck-panel"));
