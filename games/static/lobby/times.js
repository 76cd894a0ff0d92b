// A row of the lobby is built once for everybody, so its starting time is put in local time here.
// An account's pages all use its own zone, which may not be the browser's.
const timeZone = document.querySelector("script[data-zone]")?.dataset.zone;
const STYLE = { timeZone, weekday: "long", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

function show() {
  for (const time of document.querySelectorAll("time.starts:not(.local)")) {
    time.classList.add("local");
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, STYLE);
  }
}

new MutationObserver(show).observe(document.querySelector("main"), { childList: true, subtree: true });
show();
