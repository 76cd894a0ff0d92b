// In a live tournament, takes a player to their next table as it opens.
import { follow } from "../lib/socket.js";

const { nextTable: tournament, version, game: playing } = document.querySelector("[data-next-table]").dataset;

follow(`tournaments/${tournament}/`, {
  after: version,
  query: { only: "mine" },
  onMessage({ game }) {
    if (game && game !== playing) location.assign(`/games/${game}/`);
  },
});
