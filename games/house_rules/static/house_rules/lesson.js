// Draws the rules page's example, which the engine scored under the rules on show.
import { showdownView } from "../cards/showdown.js";

const showdown = JSON.parse(document.getElementById("showdown-example").textContent);
document.getElementById("showdown").append(showdownView(showdown, ["Carmen", "Paco", "Lola"]));
