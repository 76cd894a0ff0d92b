// Tells a browser older than Safari 15 and Chrome 90 that it is. In ES5, so that it can read this.
(function () {
  var cancelsListeners = false;
  // Only a browser that knows the option reads it.
  addEventListener("probe", function () {}, { get signal() { cancelsListeners = true; return undefined; } });
  if (cancelsListeners && window.CSS && CSS.supports("aspect-ratio", "1")) return;
  document.getElementById("old-browser").removeAttribute("hidden");
})();
