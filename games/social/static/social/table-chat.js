// The chat at the table: in the panel of a wide screen, and behind a button on a phone.
import { html } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { on } from "../table/events.js";
import { byId } from "../table/page.js";
import { startChat } from "./chat.js";

// As in table/sheets.css.
const wide = matchMedia("(min-width: 1000px) and (min-height: 560px)");

function showUnread(lines) {
  const count = lines.length;
  const label = format(ngettext("Chat, %(count)s unread message", "Chat, %(count)s unread messages", count), { count });
  byId("chat-open").setAttribute("aria-label", count ? label : gettext("Chat"));
  Object.assign(byId("chat-unread"), { hidden: !count, textContent: count > 9 ? "9+" : count });
  const news = count ? `${lines[count - 1].name}: ${lines[count - 1].text}` : "";
  if (byId("chat-news").textContent !== news) byId("chat-news").textContent = news;
}

export function chatAtTheTable() {
  const sheet = byId("chat-sheet");
  showUnread([]);
  const chat = startChat({ isShown: () => wide.matches || sheet.open, onUnread: showUnread });

  function place() {
    sheet.close();
    if (wide.matches) byId("panel-sections").firstElementChild.after(byId("chat"));
    else sheet.append(byId("chat"));
    chat.look();
  }

  place();
  wide.addEventListener("change", place);
  byId("chat-open").hidden = false;
  byId("chat-open").addEventListener("click", () => {
    sheet.showModal();
    chat.look();
  });
  // The link of a chat notification.
  if (new URLSearchParams(location.search).has("chat") && !wide.matches) byId("chat-open").click();
  sheet.addEventListener("click", ({ clientY, target }) => {
    if (target === sheet && clientY < sheet.getBoundingClientRect().top) sheet.close();
  });
  on("hint", ({ type }) => type === "chat" && chat.load());
  on("link", (up) => up && chat.load());
  // The sheet covers my cards, so it says when they are needed.
  on("view", ({ turn, you }) => {
    const badge = turn === you.seat ? html("span", { class: "badge gold" }, gettext("Your turn")) : "";
    byId("chat-turn").replaceChildren(badge);
  });
}
