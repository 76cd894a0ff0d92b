// As much of <dialog> as our pages use, for Safari before 15.4. Its styles are in controls.css.
(() => {
  const prototype = Object.getPrototypeOf(document.createElement("dialog"));
  if (prototype.showModal) return;
  document.documentElement.classList.add("no-dialog");
  // The open modal dialogs, the topmost last.
  const modals = [];
  const topmost = () => modals[modals.length - 1]?.dialog;

  function focusInside(dialog) {
    const controls = dialog.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex]");
    const first = [...controls].find((control) => control.offsetParent && !control.disabled);
    (dialog.querySelector("[autofocus]") ?? first)?.focus();
  }

  Object.defineProperty(prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
    set(open) {
      this.toggleAttribute("open", open);
    },
  });

  Object.assign(prototype, {
    show() {
      this.setAttribute("role", "dialog");
      this.open = true;
      focusInside(this);
    },
    showModal() {
      if (this.open) return;
      const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
      backdrop.onclick = (event) => this.dispatchEvent(new MouseEvent("click", event));
      this.before(backdrop);
      this.style.zIndex = backdrop.style.zIndex = 200 + modals.length;
      modals.push({ dialog: this, backdrop, opener: document.activeElement });
      this.setAttribute("aria-modal", "true");
      this.show();
    },
    close() {
      if (!this.open) return;
      this.open = false;
      this.style.zIndex = "";
      this.removeAttribute("aria-modal");
      const index = modals.findIndex(({ dialog }) => dialog === this);
      if (index >= 0) {
        const [{ backdrop, opener }] = modals.splice(index, 1);
        backdrop.remove();
        opener?.focus();
      }
      setTimeout(() => this.dispatchEvent(new Event("close")));
    },
  });

  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    event.target.closest("dialog").close();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && topmost()?.close());
  addEventListener("focusin", ({ target }) => {
    if (topmost()?.contains(target) === false) focusInside(topmost());
  });
})();
