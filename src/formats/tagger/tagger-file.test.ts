import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openEncoder } from '../../cli/models/models.ts';
import { attachTagger } from '../../nlp/typing/portable-tagger.ts';
import { createDocument } from '../../nlp/typing/range-predictions.ts';
import { readTagger, writeTagger } from './tagger-file.ts';

const FILE_PATH = 'fixtures/tagger-1.tagger';
/** Scores vary slightly between processors. */
const SCORE_TOLERANCE = 0.03;

// The copy starts at offset 0 of a new buffer, so it is aligned.
const bytes = new Uint8Array(readFileSync(FILE_PATH));

const rewriteFile = (input) => Buffer.concat([...writeTagger(readTagger(input, FILE_PATH))]);

it('writes a format 1 file back byte for byte', () => {
  expect(rewriteFile(bytes).equals(bytes)).toBe(true);
});

it('reads a file whose bytes are not aligned to 4', () => {
  const unalignedBytes = new Uint8Array(bytes.length + 1).subarray(1);
  unalignedBytes.set(bytes);
  expect(rewriteFile(unalignedBytes).equals(bytes)).toBe(true);
});

it('returns vectors as views into an aligned file', () => {
  expect(readTagger(bytes, FILE_PATH).phrases[0].vector.buffer).toBe(bytes.buffer);
});

it('reproduces the mentions that the release found with a format 1 file', async () => {
  const expectedRows = readFileSync('fixtures/tagger-1.output.jsonl', 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const portable = readTagger(bytes, FILE_PATH);
  const tagger = attachTagger(portable, await openEncoder('fast'));
  const documents = expectedRows.map(({ text }) => createDocument(text));
  const mentionsByDocument = await tagger.findMentions(documents, portable.threshold);
  for (const [i, { text, spans: expectedSpans }] of expectedRows.entries()) {
    const mentions = mentionsByDocument[i];
    // Offsets count UTF-16 code units in memory, and code points in the output.
    const toCodePoints = (offset) => [...text.slice(0, offset)].length;
    expect(mentions.map(({ start, end, label }) => [toCodePoints(start), toCodePoints(end), label])).toEqual(
      expectedSpans.map(({ start, end, label }) => [start, end, label]),
    );
    for (const [j, { score }] of mentions.entries())
      expect(Math.abs(score - expectedSpans[j].score)).toBeLessThanOrEqual(SCORE_TOLERANCE);
  }
});
