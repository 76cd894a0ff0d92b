// The chat at the table: in the panel of a wide screen, and behind a button on a phone.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { signal } from "../lib/lifetime.js";
import { emit, on } from "../table/events.js";
import { byId, tableId } from "../table/page.js";
import { startChat } from "./chat.js";

// As in table/sheets.css.
const wide = matchMedia("(min-width: 1000px) and (min-height: 560px)");

const spoken = ({ name, text }) => `${name}: ${text}`;
/** A phrase whose bubble cannot be fetched is still in the chat, unread. */
const withBubbles = (action) => import("./bubbles.js").then(action, () => {});

function showUnread(lines) {
  const count = lines.length;
  const label = format(ngettext("Chat, %(count)s unread message", "Chat, %(count)s unread messages", count), { count });
  byId("chat-open").setAttribute("aria-label", count ? label : gettext("Chat"));
  Object.assign(byId("chat-unread"), { hidden: !count, textContent: count > 9 ? "9+" : count });
  // A phrase is read out with its bubble.
  const news = lines.filter(({ phrase }) => !phrase).slice(-1).map(spoken).join();
  if (byId("chat-news").textContent !== news) byId("chat-news").textContent = news;
}

export function chatAtTheTable() {
  const sheet = byId("chat-sheet");
  showUnread([]);
  const bubbled = new Set();
  let waiting = [];
  const chat = startChat({
    isShown: (line) => wide.matches || sheet.open || bubbled.has(line),
    onNews(lines) {
      if (!sheet.open) waiting.push(...lines.filter(({ phrase }) => phrase));
      showPhrases();
    },
    onUnread: showUnread,
  });

  /** They wait for as long as something covers the seats. */
  function showPhrases() {
    if (waiting.length === 0 || document.hidden || document.querySelector("dialog[open]")) return;
    const lines = waiting;
    waiting = [];
    withBubbles(({ showBubble }) => {
      for (const line of lines) {
        showBubble(line);
        bubbled.add(line);
        if (!wide.matches) byId("announcer").append(html("p", {}, spoken(line)));
      }
      chat.look();
    });
  }

  async function sayPhrase({ target: { value: phrase } }) {
    if (!phrase) return;
    sheet.close();
    try {
      waiting.push(await api(`games/${tableId}/chat/`, { method: "POST", body: { phrase } }));
      chat.load();
    } catch (problem) {
      emit("problem", problem.message);
    }
  }

  function place() {
    sheet.close();
    byId("phrases").open = !wide.matches;
    if (wide.matches) byId("panel-sections").firstElementChild.after(byId("chat"));
    else sheet.append(byId("chat"));
    chat.look();
  }

  place();
  wide.addEventListener("change", place, { signal });
  byId("chat-open").hidden = false;
  byId("chat-open").addEventListener("click", () => {
    waiting = [];
    sheet.showModal();
    chat.look();
  });
  // The link of a chat notification.
  if (new URLSearchParams(location.search).has("chat") && !wide.matches) byId("chat-open").click();
  sheet.addEventListener("click", ({ clientY, target }) => {
    if (target === sheet && clientY < sheet.getBoundingClientRect().top) sheet.close();
  });
  byId("phrases").addEventListener("click", sayPhrase);
  document.addEventListener("close", showPhrases, { capture: true, signal });
  on("hint", ({ type }) => type === "chat" && chat.load());
  on("link", (up) => up && chat.load());
  // The sheet covers my cards, so it says when they are needed.
  on("view", ({ turn, you }) => {
    const badge = turn === you.seat ? html("span", { class: "badge gold" }, gettext("Your turn")) : "";
    byId("chat-turn").replaceChildren(badge);
  });
}
