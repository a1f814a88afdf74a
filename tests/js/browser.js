// The globals that a page gives to scripts which only make text. Import this before such a script.

globalThis.django = {
  gettext: (text) => text,
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
  pgettext: (_context, text) => text,
};
globalThis.document = { documentElement: { lang: "en" } };
