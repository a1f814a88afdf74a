// Django's catalogue, which a classic script has loaded before any module runs.
export const { gettext, ngettext, pgettext } = window.django;

/** Fill `%(name)s` places in a translated string. */
export function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}
