// The chat on a tournament's page.

import { openRoom } from "./room.js";

openRoom(document.getElementById("chat"));
