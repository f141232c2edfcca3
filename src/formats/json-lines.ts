import { getErrorMessage } from '../lib/errors.ts';
import { parseJson } from './json.ts';
import { decodeText, splitLines, type InputFile } from './text.ts';

/** A value parsed from a file, with its location for error messages, such as "data.jsonl, line 3". */
export interface LocatedValue<T = unknown> {
  value: T;
  location: string;
}

/**
 * Applies `parseItem` to each of `items`. Returns the results in `rows`, and the messages of the calls that threw in
 * `errors`.
 */
export function parseEach<I, T>(
  items: readonly I[],
  parseItem: (item: I, index: number) => T,
): { rows: T[]; errors: string[] } {
  const rows: T[] = [];
  const errors: string[] = [];
  items.forEach((item, index) => {
    try {
      rows.push(parseItem(item, index));
    } catch (error) {
      errors.push(getErrorMessage(error));
    }
  });
  return { rows, errors };
}

/** Returns the non-blank lines of `text`, trimmed, each with its location in `fileName`. */
export function getNonBlankLines(text: string, fileName: string): LocatedValue<string>[] {
  return splitLines(text).flatMap<LocatedValue<string>>((line, i) =>
    line.trim() ? { value: line.trim(), location: `${fileName}, line ${i + 1}` } : [],
  );
}

/**
 * Parses each non-blank line of `file` as JSON and converts it with `parseValue`. Invalid lines are reported in
 * `errors`.
 */
export function readJsonLines<T>(
  file: InputFile,
  parseValue: (value: unknown, location: string) => T,
): { rows: T[]; errors: string[] } {
  return parseEach(getNonBlankLines(decodeText(file), file.name), ({ value, location }) =>
    parseValue(parseJson(value, location), location),
  );
}

export function writeJsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
