// The chat on a tournament's page.

import { ignoreDoubleTaps } from "../site/double_taps.js";
import { openRoom } from "./room.js";

const panel = document.getElementById("chat");
ignoreDoubleTaps(panel);
openRoom(panel);
