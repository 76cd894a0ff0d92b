// The chat of templates/social/chat.html: its lines, writing, muting and reporting.
import { api } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { signal } from "../lib/lifetime.js";
import { face, markOf } from "../lib/players.js";

const byId = (id) => document.getElementById(id);
const button = (label, onclick) => html("button", { type: "button", class: "button", onclick }, label);
const RETRY_MS = 5000;

function when(at) {
  const time = new Date(at);
  const today = time.toDateString() === new Date().toDateString();
  const day = today ? {} : { day: "numeric", month: "short" };
  return time.toLocaleString(document.documentElement.lang, { ...day, hour: "2-digit", minute: "2-digit" });
}

/**
 * `isShown(line)` says whether a line has been on screen. `onNews` gets each unread line once, and
 * `onUnread` all that are left. Call `load` when there may be new lines, and `look` on showing some.
 */
export function startChat({ isShown = () => true, onNews = () => {}, onUnread = () => {} } = {}) {
  const { chatOf, me } = byId("chat").dataset;
  const [log, input, status] = ["chat-log", "chat-text", "chat-status"].map(byId);
  const path = `games/${chatOf}/chat/`;
  const mutedFrom = new Map();
  let lines = [];
  let seen = 0;
  let loading = Promise.resolve();
  let retry;
  let sending = false;

  /** Whether it worked. If not, the player is told why. */
  async function attempt(route, options, done = "") {
    status.textContent = "";
    try {
      await api(route, options);
      status.textContent = done;
      return true;
    } catch (problem) {
      status.textContent = problem.errors.text?.join(" ") ?? problem.message;
      return false;
    }
  }

  /** `line` is the one from which they are muted. It is about to be hidden, but can still be reported. */
  async function setMuted(username, line) {
    const route = `players/${encodeURIComponent(username)}/mute/`;
    if (!(await attempt(route, { method: line ? "PUT" : "DELETE" }))) return;
    mutedFrom.set(username, line);
    await load({ afresh: true });
    (byId("chat-muted").lastElementChild ?? log).focus();
  }

  function askToReport({ id, text }) {
    const report = () => {
      log.focus();
      attempt(`${path}${id}/report/`, { method: "POST", body: {} }, gettext("Thank you. A moderator will read this message."));
    };
    const no = button(gettext("No, leave it"), () => {
      log.focus();
      status.replaceChildren();
    });
    const answers = html("div", { class: "row" }, button(gettext("Yes, report it"), report), no);
    status.replaceChildren(gettext("Report this message to the moderators?"), html("q", {}, html("bdi", {}, text)), answers);
    no.focus();
  }

  function choices(line) {
    return html(
      "div",
      { class: "row", hidden: true },
      button(format(gettext("Mute %(name)s"), { name: line.name }), () => setMuted(line.username, line)),
      button(gettext("Report"), () => askToReport(line)),
    );
  }

  function lineElement(line) {
    const mine = line.username === me;
    const author = mine ? [gettext("You")] : [line.name, markOf(line)].filter(Boolean);
    const heading = html("small", {}, `${[...author, when(line.at)].join(" · ")} `);
    const bubble = html("p", {}, heading, html("bdi", {}, line.text));
    if (mine) return html("div", { class: "chat-line mine" }, bubble);
    const row = choices(line);
    const toggle = ({ currentTarget }) => {
      row.hidden = !row.hidden;
      currentTarget.setAttribute("aria-expanded", !row.hidden);
      row.scrollIntoView({ block: "nearest" });
    };
    const about = { "aria-label": gettext("Mute or report"), "aria-expanded": "false" };
    const more = html("button", { type: "button", class: "button quiet", onclick: toggle, ...about }, "···");
    return html("div", { class: "chat-line" }, face(line.avatar), bubble, more, row);
  }

  function showMuted(names) {
    const list = byId("chat-muted");
    if (list.dataset.names === JSON.stringify(names)) return;
    list.dataset.names = JSON.stringify(names);
    list.replaceChildren();
    for (const [username, name] of Object.entries(names)) {
      const line = mutedFrom.get(username);
      if (line) list.append(button(gettext("Report the message"), () => askToReport(line)));
      list.append(button(format(gettext("Unmute %(name)s"), { name }), () => setMuted(username, null)));
    }
  }

  const isUnread = ({ id, username }) => id > seen && username !== me;

  function markRead() {
    const last = lines[lines.length - 1]?.id ?? 0;
    if (last > seen && lines.filter(isUnread).every(isShown) && !document.hidden) {
      seen = last;
      // If this is lost, the mark only shows again on the next visit.
      api(`${path}seen/`, { method: "PUT", body: { line: last } }).catch(() => {});
    }
    onUnread(lines.filter(isUnread));
  }

  async function fetchLines(afresh) {
    const news = [];
    let page = { next: `${path}?after=${afresh ? 0 : (lines[lines.length - 1]?.id ?? 0)}` };
    while (page.next) {
      page = await api(page.next);
      news.push(...page.results);
    }
    const atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
    if (afresh) {
      log.setAttribute("aria-live", "off");
      log.replaceChildren();
      lines = [];
    }
    lines.push(...news);
    log.append(...news.map(lineElement));
    // A screen reader reads out what arrives from now on, but not the whole history.
    setTimeout(() => log.setAttribute("aria-live", "polite"), 500);
    showMuted(page.muted_names);
    if (atTheEnd || afresh || news[news.length - 1]?.username === me) log.scrollTop = log.scrollHeight;
    seen = Math.max(seen, page.seen);
    if (!afresh) onNews(news.filter(isUnread));
    markRead();
  }

  function load({ afresh = false } = {}) {
    clearTimeout(retry);
    loading = loading
      .then(() => fetchLines(afresh))
      .catch(({ status }) => {
        if (status === 0 || status >= 500) retry = setTimeout(load, RETRY_MS, { afresh });
      });
    return loading;
  }

  byId("chat-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    // The page is not being left, which its own listeners would assume.
    event.stopPropagation();
    const text = input.value;
    if (sending || !text.trim()) return;
    sending = true;
    if (await attempt(path, { method: "POST", body: { text } })) {
      input.value = input.value.replace(text, "");
      load();
    }
    sending = false;
  });
  document.addEventListener("visibilitychange", () => document.hidden || load(), { signal });
  load();
  return {
    load: () => load(),
    look() {
      log.scrollTop = log.scrollHeight;
      markRead();
    },
  };
}
