// Adds the chat, the rematch and the change of rating to the table's page.
import { on } from "../table/events.js";
import { byId, opening } from "../table/page.js";
import { wholeGame } from "../table/series.js";
import { showRatingChange } from "./rating-change.js";
import { offerRematch } from "./rematch.js";
import "./still-looking.js";
import { chatAtTheTable } from "./table-chat.js";

const { you, players } = opening.view;
if (you && players.filter(({ bot }) => !bot).length > 1) chatAtTheTable();

let ended = false;
on("view", (latest) => {
  const view = wholeGame(latest);
  if (ended || view.status === "playing") return;
  ended = true;
  if (byId("rematch")) offerRematch();
  if (view.rated) showRatingChange(view);
});
