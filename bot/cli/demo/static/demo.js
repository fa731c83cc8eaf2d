// What the demo adds to simcord's page.
import "./composer.js";
import "./places.js";
import "./scrolling.js";
import "./times.js";

document.title = "Factorline demo";
