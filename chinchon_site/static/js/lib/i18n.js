// Django's catalogue, which the page loads as a classic script ahead of the modules.

export const { gettext, ngettext, pgettext } = globalThis.django;

/** Fills the %(name)s placeholders of a translated text. */
export const format = (text, values) => globalThis.django.interpolate(text, values, true);
