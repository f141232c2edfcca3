import { expect, it } from 'vitest';
import { getSpanText, splitWords } from './segment.ts';
import { matchPattern, PATTERN_PRESETS, validatePattern } from './patterns.ts';

function findMatches(source: string, text: string) {
  const words = splitWords(text);
  return matchPattern(source, words).map((range) => getSpanText(words, range));
}

it.each([
  [
    'Versions',
    '😀 From v2.1.3 to 3.0-rc1 and 4.x, not log4j2.1, 3.8-based or 14, but 5.0-beta.',
    ['v2.1.3', '3.0-rc1', '4.x', '5.0-beta'],
  ],
  ['CVE ids', 'See cve-2021-44228 (and CVE-2014-0160).', ['cve-2021-44228', 'CVE-2014-0160']],
  ['Email addresses', 'Write to jo.lee+x@mail.example.org.', ['jo.lee+x@mail.example.org']],
  ['Web addresses', 'At https://example.org/a?b=1, or nowhere.', ['https://example.org/a?b=1']],
  ['ISO dates', 'Since 2026-03-01, not 12026-03-01.', ['2026-03-01']],
])('matches the preset %s at word boundaries only', (preset, text, expected) => {
  expect(findMatches(PATTERN_PRESETS[preset], text)).toEqual(expected);
});

it('returns the longest match across words, and treats anchors as mention boundaries', () => {
  expect(findMatches(String.raw`\d+|\d+ (mg|ml)`, 'Add 5 ml to 20 tubes')).toEqual(['5 ml', '20']);
  expect(findMatches(String.raw`^ISS-\d+$`, 'Like ISS-12 and ISS-7b')).toEqual(['ISS-12']);
  expect(findMatches('x*', 'no such letter')).toEqual([]);
});

it('terminates on a pattern that causes catastrophic backtracking', () => {
  expect(findMatches('(a+)+b', `${'a'.repeat(5000)} ab`)).toEqual(['ab']);
});

it('reports why a pattern is invalid', () => {
  expect(validatePattern('(a')).toContain('missing closing )');
  expect(validatePattern('(?<=a)b')).toContain('look-arounds');
  expect(validatePattern(String.raw`(\w?){900}`)).toContain('too large');
  expect(Object.values(PATTERN_PRESETS).flatMap((source) => validatePattern(source) ?? [])).toEqual([]);
});
