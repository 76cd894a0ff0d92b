// A row of the lobby is built once for everybody, so its starting time is put in local time here.
const STYLE = { weekday: "long", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

function show() {
  for (const time of document.querySelectorAll("time.starts:not(.local)")) {
    time.classList.add("local");
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, STYLE);
  }
}

new MutationObserver(show).observe(document.querySelector("main"), { childList: true, subtree: true });
show();
