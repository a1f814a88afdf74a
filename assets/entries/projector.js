import "../site/projector.js";
