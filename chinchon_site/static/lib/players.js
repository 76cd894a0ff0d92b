// A player of the API, shown as `{% player %}` does in a template.
import { html, svg } from "./dom.js";
import { gettext } from "./i18n.js";

const BOT_MARKS = {
  easy: gettext("easy bot"),
  medium: gettext("medium bot"),
  hard: gettext("hard bot"),
  expert: gettext("expert bot"),
};

export function face(avatar) {
  const picture = svg("use", { href: `${document.documentElement.dataset.faces}#${avatar}` });
  return html("span", { class: "face" }, svg("svg", { viewBox: "-32 -32 64 64", "aria-hidden": "true" }, picture));
}

export const markOf = ({ bot, is_guest }) => (bot ? BOT_MARKS[bot] : is_guest && gettext("guest"));

export function player(row) {
  const { name, avatar, bot_name } = row;
  const mark = markOf(row);
  const words = [html("span", { class: "short-name" }, bot_name ?? name), mark && [" ", html("small", { class: "mark" }, mark)]];
  return html("span", { class: "player" }, face(avatar), html("span", { class: "player-name" }, words));
}
