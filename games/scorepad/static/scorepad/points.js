// The step of writing a hand in which its points are typed.
import { html } from "../lib/dom.js";
import { format, gettext, withMinus } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";
import { seatsPlaying, winsOutright } from "./draft.js";

/** `edit(changes)` stores changes and redraws; `edit(changes, false)` only stores them. */
export function pointsStep(pad, draft, edit) {
  const withText = (seat, text) => draft.texts.map((old, index) => (index === seat ? text : old));

  function closerButton({ seat, name }) {
    const closed = draft.closer === seat;
    function onclick() {
      // Points below zero belong to whoever closed, so they do not stay with the last closer.
      const stale = draft.closer !== null && draft.texts[draft.closer].startsWith("-");
      const texts = stale ? withText(draft.closer, "") : draft.texts;
      edit({ closer: closed ? null : seat, chinchon: false, texts });
    }
    return html(
      "button",
      {
        type: "button",
        class: "button",
        id: `closer-${seat}`,
        "aria-pressed": String(closed),
        "aria-label": `${gettext("Closed")}: ${name}`,
        onclick,
      },
      gettext("Closed"),
    );
  }

  function specialCloses(seat) {
    const { clean_close, chinchon, wild_chinchon } = pad.closing_scores;
    const choices = [
      [gettext("All seven"), clean_close, false],
      [gettext("Chinchón"), chinchon, true],
      ...(wild_chinchon === null ? [] : [[gettext("Chinchón with a wild card"), wild_chinchon, false]]),
    ];
    const button = ([label, points, isChinchon], index) => {
      const text = String(points ?? "");
      const chosen = isChinchon ? draft.chinchon : !draft.chinchon && draft.texts[seat] === text;
      const onclick = () => edit({ chinchon: isChinchon && !chosen, texts: withText(seat, chosen ? "" : text) });
      return html(
        "button",
        { type: "button", class: "button", id: `special-${index}`, "aria-pressed": String(chosen), onclick },
        points === null ? label : `${label} (${withMinus(points)})`,
      );
    };
    return html("div", { class: "pad-specials" }, choices.map(button));
  }

  function row(seat) {
    const player = pad.players[seat];
    const fixed = winsOutright(pad, draft) || (draft.chinchon && draft.closer === seat);
    const input = html("input", {
      id: `points-${seat}`,
      inputmode: "numeric",
      autocomplete: "off",
      enterkeyhint: "next",
      maxlength: 6,
      value: draft.texts[seat],
      disabled: fixed,
      oninput: () => store(),
      onkeydown: toNextEmpty,
    });
    function store() {
      edit({ texts: withText(seat, input.value) }, false);
      if (draft.closer === seat) input.parentNode.querySelector(".pad-specials").replaceWith(specialCloses(seat));
    }
    // A phone's number keypad has no minus.
    function flipSign() {
      const text = input.value.trim();
      input.value = text.startsWith("-") ? text.slice(1) : `-${text.replace(/^\+/, "")}`;
      store();
      input.focus();
      input.setSelectionRange(input.value.length, input.value.length);
    }
    const sign = format(gettext("Plus or minus for %(name)s"), player);
    return html(
      "div",
      { class: "pad-entry" },
      html("label", { for: input.id }, shortName(player.name)),
      closerButton(player),
      html("button", { type: "button", class: "button", "aria-label": sign, disabled: fixed, onclick: flipSign }, "±"),
      input,
      draft.closer === seat && specialCloses(seat),
    );
  }

  return [
    seatsPlaying(draft).map(row),
    winsOutright(pad, draft) &&
      html("p", { class: "notice" }, format(gettext("%(name)s wins the game, so no points are needed."), pad.players[draft.closer])),
    leaving(pad, draft, edit),
  ];
}

function leaving(pad, draft, edit) {
  function button(seat) {
    const gone = draft.left.includes(seat);
    const left = gone ? draft.left.filter((other) => other !== seat) : [...draft.left, seat];
    const close = draft.closer === seat ? { closer: null, chinchon: false } : {};
    return html(
      "button",
      {
        type: "button",
        class: "button",
        id: `leaves-${seat}`,
        "aria-pressed": String(gone),
        disabled: left.length === draft.seats.length,
        onclick: () => edit({ left, ...close }),
      },
      format(gettext("%(name)s leaves"), pad.players[seat]),
    );
  }
  return html(
    "details",
    { class: "pad-leaving", open: draft.left.length > 0 },
    html("summary", {}, gettext("Is someone leaving the game?")),
    html("div", { class: "row" }, draft.seats.map(button)),
  );
}

/** Enter moves on to a player who has no points yet, and saves only once there is none. */
function toNextEmpty(event) {
  const inputs = [...event.target.form.querySelectorAll("input:enabled")];
  const empty = inputs.find((input) => input !== event.target && !input.value);
  if (event.key !== "Enter" || !empty) return;
  event.preventDefault();
  empty.focus();
}
