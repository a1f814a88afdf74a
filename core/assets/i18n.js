// Translation, by Django's JavaScript catalogue. A classic script loads it before any module runs.
export const { gettext, ngettext, pgettext } = globalThis.django;

/** Fills the `%(name)s` placeholders of a translated string. */
export function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}
