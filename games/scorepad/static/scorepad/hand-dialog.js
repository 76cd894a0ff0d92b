// The dialog in which a hand is written or corrected. It sends; the server scores.
import { api, randomHex } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { showdownView } from "../cards/showdown.js";
import { clashStep } from "./clash.js";
import {
  bodyOf, carriedOver, doubtAbout, lastHandId, newDraft, pointsIn, saysTheSame, seatsPlaying, showdownOf, Unfinished, writtenSince,
} from "./draft.js";
import { saveDraft, savedDraft } from "./memory.js";
import { cardsStep, closerStep } from "./picking.js";
import { pointsStep } from "./points.js";
import { handTitle } from "./sheet.js";

const button = (id, text, onclick, kind = "") =>
  html("button", { type: "button", class: `button ${kind}`, id, onclick }, text);

const namesOf = (pad) => pad.players.map(({ name }) => name);

function heading(dialog, number, extra) {
  const close = button("hand-close", gettext("Back"), () => dialog.close(), "quiet");
  return html("header", {}, html("h2", { id: "hand-title" }, handTitle(number)), extra, close);
}

/** For those who only watch. */
export function showHand(dialog, pad, hand) {
  const body = html("div", { class: "pad-step", tabindex: 0 }, showdownView(showdownOf(hand), namesOf(pad)));
  dialog.replaceChildren(html("form", {}, heading(dialog, hand.number), body));
  dialog.showModal();
}

export class Editor {
  #draft = null;
  #busy = false;
  #fault = "";
  // What the person has been asked about. Saving once more says that they mean it.
  #doubt = "";
  // The hand that someone else wrote in place of this draft, while the person chooses between them.
  #clash = null;

  /** `page` has the current `pad`, and `show(pad)`, `refresh()`, `tell(text)` and `offerUndo(hand)`. */
  constructor(dialog, page) {
    this.dialog = dialog;
    this.page = page;
    // A new hand that is put aside is kept for later; an abandoned correction is not.
    dialog.addEventListener("close", () => {
      if (!dialog.open && this.#draft) this.#keep(this.#draft.handId ? null : { ...this.#draft, aside: true });
    });
  }

  /** Reopens what was being written when the page was left. */
  resume() {
    const correction = savedDraft(this.page.pad, true);
    const draft = correction?.version === this.page.pad.version ? correction : this.#nextHandSoFar();
    if (draft && !draft.aside) this.#start(draft);
  }

  /** Opens `hand` for correction, or with none the next hand. */
  open(hand) {
    const kept = !hand && this.#nextHandSoFar();
    this.#start(kept ? { ...kept, aside: false } : newDraft(this.page.pad, hand));
  }

  /** A hand whose answer was lost shows up in the pad: it must not be offered for sending again. */
  noticePad() {
    if (this.#draft && !this.#busy && this.#wasWritten(this.#draft)) this.#finish();
  }

  #wasWritten({ key }) {
    return this.page.pad.hands.some(({ request_key }) => request_key === key);
  }

  #nextHandSoFar() {
    const draft = savedDraft(this.page.pad, false);
    return draft && !this.#wasWritten(draft) ? carriedOver(this.page.pad, draft) : null;
  }

  #keep(draft) {
    saveDraft(this.page.pad, Boolean(this.#draft.handId), draft?.touched ? draft : null);
  }

  #start(draft) {
    this.#draft = draft;
    this.#clash = null;
    this.#fault = this.#doubt = "";
    this.#draw();
    this.dialog.showModal();
  }

  #finish() {
    this.#keep(null);
    this.#draft = null;
    this.dialog.close();
  }

  #edit = (changes, redraw = true) => {
    this.#keep(Object.assign(this.#draft, changes, { touched: true }));
    if (this.#doubt) this.dialog.querySelector("#hand-save").textContent = gettext("Write it down");
    this.#fault = this.#doubt = "";
    if (redraw) this.#draw();
  };

  #clashStep() {
    const [pad, draft, hand] = [this.page.pad, this.#draft, this.#clash];
    const mine = { ...draft, points: pointsIn(bodyOf(pad, draft), draft) };
    const saveAs = (changes) => () => {
      this.#keep(null);
      this.#clash = null;
      this.#edit({ ...changes, version: pad.version, after: lastHandId(pad) });
      this.#attempt(() => this.#save());
    };
    const asNext = format(gettext("Mine is hand %(number)s"), { number: pad.hand_number });
    const choices = [
      button("clash-keep", gettext("Keep what is on the pad"), () => this.#finish(), "primary"),
      button("clash-replace", gettext("Put mine in its place"), saveAs({ handId: hand.id, number: hand.number })),
      pad.status === "playing" && button("clash-next", asNext, saveAs({ number: pad.hand_number })),
    ];
    return [[clashStep(pad, hand, mine), choices], []];
  }

  #step() {
    if (this.#clash) return this.#clashStep();
    const [pad, draft, edit] = [this.page.pad, this.#draft, this.#edit];
    const saveText = this.#doubt ? gettext("Write it anyway") : gettext("Write it down");
    const save = html("button", { class: "button primary", id: "hand-save" }, saveText);
    const toCards = (text) =>
      button("to-cards", text, () => edit({ mode: "cards", picking: draft.closer }));
    const toPoints = button("to-points", gettext("Type the points"), () => edit({ mode: "points" }));
    if (draft.mode === "points") return [pointsStep(pad, draft, edit), [toCards(gettext("Count from the cards")), save]];
    if (draft.mode === "showdown") {
      const view = html("div", { tabindex: 0 }, showdownView(draft.showdown, namesOf(pad)));
      return [view, [toCards(gettext("Change the cards")), save]];
    }
    if (!seatsPlaying(draft).includes(draft.picking)) return [closerStep(pad, draft, edit), [toPoints]];
    const back = button("to-closer", gettext("Who closed?"), () => edit({ picking: null }));
    save.textContent = gettext("Count");
    return [cardsStep(pad, draft, edit), [back, save]];
  }

  #draw(focusId = document.activeElement.id) {
    const draft = this.#draft;
    const [body, actions] = this.#step();
    const remove = draft.handId && button("hand-remove", gettext("Remove"), () => this.#remove(), "danger");
    const scrolled = this.dialog.querySelector(".pad-step")?.scrollTop;
    const step = html("div", { class: `pad-step ${draft.mode}` }, body);
    const fault = this.#fault && html("p", { class: "notice error", role: "alert" }, this.#fault);
    const onsubmit = (event) => {
      event.preventDefault();
      this.#attempt(() => (draft.mode === "cards" ? this.#preview() : this.#save()));
    };
    this.dialog.replaceChildren(
      html("form", { onsubmit }, heading(this.dialog, draft.number, remove), step, fault || null, html("footer", {}, actions)),
    );
    step.scrollTop = scrolled;
    if (!this.dialog.open) return;
    step.querySelector('.pad-tabs [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "center" });
    const same = document.getElementById(focusId);
    const usable = same && this.dialog.contains(same) && !same.disabled;
    (usable ? same : step.querySelector('[aria-pressed="true"], button, [tabindex]')).focus({ preventScroll: true });
  }

  #send(path, options) {
    return api(`scorepads/${this.page.pad.key}/${path}`, options);
  }

  async #preview() {
    const { pad } = this.page;
    const body = { ...bodyOf(pad, this.#draft), replaces: this.#draft.handId };
    const { showdown, scores, chinchon } = await this.#send("previews/", { method: "POST", body });
    const texts = scores.map(({ points }) => String(points ?? ""));
    this.#edit({ mode: "showdown", showdown: showdownOf({ showdown, scores }), texts, chinchon });
  }

  async #save() {
    const { handId, key, version } = this.#draft;
    const body = { ...bodyOf(this.page.pad, this.#draft), version };
    if (this.#isOvertaken()) return;
    const doubt = doubtAbout(this.page.pad, body);
    if (doubt && !this.#doubt) {
      this.#fault = this.#doubt = doubt;
      return this.#draw();
    }
    const pad = await (handId
      ? this.#send(`hands/${handId}/`, { method: "PUT", body })
      : this.#send("hands/", { method: "POST", body, key }));
    this.#finish();
    this.page.show(pad);
  }

  /** Two phones at one table often write the same hand. It is written once, or the person chooses. */
  #isOvertaken() {
    const [pad, draft] = [this.page.pad, this.#draft];
    const written = writtenSince(pad, draft);
    if (!written.length) return false;
    const same = written.find((hand) => saysTheSame(hand, bodyOf(pad, draft), draft));
    if (same) {
      this.#finish();
      this.page.tell(format(gettext("Hand %(number)s was already written, with the same points."), same));
    } else {
      [this.#clash] = written;
      this.#fault = this.#doubt = "";
      this.#draw();
    }
    return true;
  }

  #remove() {
    this.#attempt(async () => {
      const { handId, number } = this.#draft;
      const pad = await this.#send(`hands/${handId}/`, { method: "DELETE" });
      this.#finish();
      this.page.show(pad);
      this.page.offerUndo({ id: handId, number });
    });
  }

  async #attempt(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.dialog.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      await this.#explain(error);
    } finally {
      this.#busy = false;
      this.dialog.ariaBusy = null;
    }
  }

  async #explain(error) {
    const draft = this.#draft;
    if (error instanceof Unfinished) {
      if (draft.mode === "cards") draft.picking = error.seat;
    } else if (error.status === undefined) {
      throw error;
    } else if (error.status === 0 && this.#wasWritten(draft)) {
      this.#finish();
      return;
    } else if (["stale_version", "idempotency_mismatch"].includes(error.code)) {
      // Having been told, the person may send it again on the newer pad.
      await this.page.refresh();
      draft.key = randomHex();
      if (this.#isOvertaken()) return;
      const { version, hand_number } = this.page.pad;
      this.#edit({ version, number: draft.handId ? draft.number : hand_number }, false);
    }
    this.#fault = Object.values(error.errors ?? {}).flat().join(" ") || error.message;
    this.#draw(error instanceof Unfinished ? `points-${error.seat}` : undefined);
  }
}
