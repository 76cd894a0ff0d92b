// The buttons that share and copy an invitation: a link, or a text that ends in one.
import { gettext } from "../lib/i18n.js";
import { signal } from "../lib/lifetime.js";

const CONFIRM_MS = 2500;

function enliven(section) {
  const link = section.querySelector("input, textarea");
  const share = section.querySelector("[data-share]");
  const copy = section.querySelector("[data-copy]");
  const label = copy.querySelector("span");
  const usual = label.textContent;

  async function toClipboard() {
    try {
      await navigator.clipboard.writeText(link.value);
      return true;
    } catch {
      // A site served without HTTPS, as at home, has no clipboard API.
      link.select();
      return document.execCommand("copy");
    }
  }

  link.addEventListener("focus", () => link.select());
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    label.textContent = (await toClipboard()) ? gettext("Copied") : gettext("Copy it by hand");
    setTimeout(() => (label.textContent = usual), CONFIRM_MS);
  });
  if (!navigator.share) return;
  share.hidden = false;
  copy.classList.remove("primary");
  const shared = () =>
    link.type === "textarea" ? { text: link.value } : { text: share.dataset.share, url: link.value };
  // Closing the share sheet rejects, and is no error.
  share.addEventListener("click", () => navigator.share(shared()).catch(() => {}));
}

const enlivenIn = (part) => part.querySelectorAll("[data-invitation]").forEach(enliven);

enlivenIn(document);
document.addEventListener("swapped", ({ target }) => enlivenIn(target), { signal });
