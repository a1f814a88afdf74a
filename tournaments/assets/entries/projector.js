import "../projector.js";
