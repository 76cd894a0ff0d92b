// Plays one hand against the easy bot, with generated types: see docs/programmer/clients.md.
import createClient from "openapi-fetch";
import type { components, paths } from "./chinchon.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.env.CHINCHON_URL,
  headers: { Authorization: `Bearer ${process.env.CHINCHON_TOKEN}`, "Accept-Language": "en" },
});

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

function choose({ legal_moves: moves = [], you }: Schemas["GameView"]): Schemas["LegalMove"] {
  return (
    moves.find((move) => move.type === "close") ??
    moves.find((move) => move.card && you?.loose.includes(move.card)) ??
    moves[0]
  );
}

let view = ok(
  await api.POST("/api/v1/games/", { body: { seats: 2, bots: ["easy"], rules: { hands: 1 } } }),
);
const params = { path: { game_id: view.id } };
// The easy bot answers within the same call, so it is our turn until the end.
while (view.status === "playing") {
  const body = { ...choose(view), version: view.version };
  view = ok(await api.POST("/api/v1/games/{game_id}/moves/", { params, body }));
}
for (const event of ok(await api.GET("/api/v1/games/{game_id}/record/", { params })).events) {
  if (event.type === "finished") console.log(`Game ${view.id}: totals ${event.totals.join(" ")}`);
}
