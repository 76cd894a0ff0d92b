// What every page runs, and the modules that most of them share.
import "./dialog.js";
import "./installed.js";
import "./refusals.js";
import "../lib/api.js";
import "../lib/names.js";
import "../lib/socket.js";
import "../lib/storage.js";
