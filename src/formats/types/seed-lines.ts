import { getNonBlankLines } from '../json-lines.ts';
import type { TypesParseResult } from '../documents/parse-result.ts';
import { buildTypes, type TermRow } from './term-rows.ts';
import { splitList } from './term-tables.ts';

/**
 * Replaces single inner underscores with spaces. Leading, trailing and repeated ones, as in `__init__`, are preserved.
 */
const replaceInnerUnderscores = (word: string): string => word.replace(/(?<=[^_])_(?=[^_])/g, ' ');

/** Parses one type per line, as SEType's `Operating_System linux mac_os` or as `operating system: Linux, Mac OS`. */
export function readSeedLines(fileName: string, text: string): TypesParseResult {
  const rows = getNonBlankLines(text, fileName)
    .filter(({ value }) => !value.startsWith('#'))
    .map(({ value, location }): TermRow => {
      const [, type, list] = /^([^:]+):(?:\s+(.*))?$/.exec(value) ?? [];
      if (type) return { type, terms: splitList(list ?? ''), location };
      const [firstField, ...terms] = value
        .split([/\t/, /[,;]\s/].find((separator) => separator.test(value)) ?? /\s+/)
        .map(replaceInnerUnderscores);
      return { type: firstField, terms, location };
    });
  return buildTypes(fileName, rows);
}
