// Keeps the "luck and skill" panel on a member's own profile current.

import { keepPanelCurrent } from "./panel.js";

keepPanelCurrent(document.getElementById("luck-panel"));
