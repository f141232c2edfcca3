import { expect, it } from 'vitest';
import { range, sumBy } from '../../lib/collections.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { createAttentionMask, createMeanPooling, createPackedBlocks, getTokenCount } from './blocks.ts';

const createSequence = (length, poolRanges = [{ start: 0, end: length }]) => ({
  tokenIds: range(length),
  poolRanges,
});

it('packs every sequence once, in the smallest shape that fits, with less than 5% padding', () => {
  const random = createSeededRandom(1);
  const sequences = [
    createSequence(256),
    createSequence(65),
    ...range(200).map(() => createSequence(3 + Math.floor(40 * random()))),
  ];
  const blocks = createPackedBlocks(sequences, [
    { rows: 2, tokens: 64 },
    { rows: 1, tokens: 256 },
  ]);
  const packedSequences = blocks.flatMap(({ rows }) => rows.flat());
  expect([packedSequences.length, new Set(packedSequences).size]).toEqual([202, 202]);
  for (const { shape, rows } of blocks)
    for (const row of rows) expect(sumBy(row, getTokenCount)).toBeLessThanOrEqual(shape.tokens);
  expect(blocks.filter(({ shape }) => shape.tokens === 256)).toHaveLength(2);
  expect(
    sumBy(sequences, getTokenCount) / sumBy(blocks, ({ shape }) => shape.rows * shape.tokens),
  ).toBeGreaterThan(0.95);
});

it('restricts attention and pooling to the tokens of each sequence', () => {
  const block = {
    shape: { rows: 2, tokens: 4 },
    rows: [[createSequence(2), createSequence(1)], [createSequence(3, [{ start: 1, end: 3 }])]],
  };
  const unmaskedBits = [...createAttentionMask(block)].map((value) => Number(value === 0)).join('');
  expect(unmaskedBits.match(/.{4}/g)).toEqual([
    '1100',
    '1100',
    '0010',
    '0000',
    '1110',
    '1110',
    '1110',
    '0000',
  ]);
  const { slotsPerRow, weights } = createMeanPooling(block);
  expect(slotsPerRow).toBe(2);
  expect([...weights]).toEqual([0.5, 0.5, 0, 0, 0, 0, 1, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 0]);
});
