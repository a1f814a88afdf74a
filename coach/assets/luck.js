// Luck and skill, on a member's own profile.

import { keepPanelCurrent } from "./panel.js";

keepPanelCurrent(document.getElementById("luck-panel"));
