import { openRoom } from "./room.js";

openRoom(document.getElementById("chat"));
