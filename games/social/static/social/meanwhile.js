// In the waiting room of a quick match: after a while, offers something to play meanwhile.
import { remember } from "../lib/storage.js";

const offer = document.getElementById("meanwhile");

setTimeout(() => (offer.hidden = false), offer.dataset.wait * 1000);
// For still-looking.js. A slow game needs nobody to stay, and sends its usual notification.
if (offer.dataset.liveGame) remember("looking", offer.dataset.liveGame);
