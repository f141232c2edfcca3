/** Writes `items` as a JSON array with one item per line. */
export function* writeJsonArray(items: Iterable<unknown>): Generator<string> {
  let separator = '';
  yield '[';
  for (const item of items) {
    yield `${separator}\n${JSON.stringify(item)}`;
    separator = ',';
  }
  yield '\n]\n';
}

/**
 * Escapes `text` for HTML and XML content and attributes. Parsers normalize an unescaped CR to LF, so CR is included.
 */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
