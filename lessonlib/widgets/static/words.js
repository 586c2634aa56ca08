// Text in the reader's language. assets.py puts WORDS, the translations, at the top of the script.

export const tr = (english, values = {}) =>
  (WORDS[english] ?? english).replace(/\{(\w+)(?::\w+)?\}/g, (_, name) => values[name]);
