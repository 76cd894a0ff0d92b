// Texts, lists and numbers as a player reads them.

// Django's catalogue, which the page loads as a classic script ahead of the modules.
export const { gettext, ngettext, pgettext } = globalThis.django;

// The sentences for a game's events, which come in the same script: see games/play/event_wording.py.
export const { sentences } = globalThis.django;

/** Fills the %(name)s placeholders of a translated text. */
export const format = (text, values) => globalThis.django.interpolate(text, values, true);

/** "Ana, Luis and Eva". */
export const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** A number with a minus sign that is as wide as a digit. */
export const withMinus = (number) => String(number).replace("-", "\u2212");

/** Points as a score sheet writes them: +5, 0, −10. */
export const signed = (points) => (points > 0 ? `+${points}` : withMinus(points));
