import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { createTinyCheckpoint, writeDirectory } from '../nlp/encoder/checkpoint.fixture.ts';
import { parseJsonLines, runCli } from './cli.fixture.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
afterAll(() => rmSync(directory, { recursive: true }));

/** Writes one line for each of `rows`, as JSON unless it is a string, and returns the file's path. */
function writeRows(name, ...rows) {
  const path = join(directory, name);
  writeFileSync(path, rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n'));
  return path;
}

function runCommand(...args) {
  const { status, stdout, stderr } = runCli(args);
  return { status, stderr, rows: parseJsonLines(stdout) };
}

const cacheDirectory = join(directory, 'cache');
const sampleOptions = [
  '--corpus',
  'public/sample/issues.jsonl',
  '--types',
  'public/sample/types.json',
  '--model',
  'fast',
  '--cache',
  cacheDirectory,
];
const score = expect.any(Number);

it('read prints the valid documents, reports the unreadable paths and exits with status 1', () => {
  const { status, rows, stderr } = runCommand(
    'read',
    writeRows('a.txt', 'Hello.'),
    join(directory, 'missing.txt'),
  );
  expect(rows).toEqual([{ id: 'a.txt', text: 'Hello.', meta: {}, spans: [] }]);
  expect(stderr).toContain('missing.txt cannot be read: there is no such file');
  expect(status).toBe(1);
});

it('expand prints the top terms of each type without the seeds, and identical rows from the cache', () => {
  const { rows, stderr } = runCommand('expand', ...sampleOptions, '--top', '12', '--ranker', 'cosine');
  expect(stderr).toContain('Encoding');
  expect(rows).toHaveLength(6 * 12);
  const databases = rows.filter(({ type }) => type === 'database');
  expect(databases).toContainEqual({ type: 'database', term: 'MariaDB', score });
  expect(databases.map(({ term }) => term)).not.toContain('MySQL');
  expect(databases).toEqual(databases.toSorted((a, b) => b.score - a.score));

  const chunkNames = readdirSync(cacheDirectory);
  const cachedRun = runCommand('expand', ...sampleOptions, '--top', '12', '--ranker', 'cosine');
  expect(cachedRun.rows).toEqual(rows);
  expect(cachedRun.stderr).not.toContain('Encoding');
  expect(readdirSync(cacheDirectory)).toEqual(chunkNames);
});

it('suggest excludes terms that have a decision', () => {
  const firstRound = runCommand('suggest', ...sampleOptions).rows;
  expect(firstRound).toHaveLength(20);
  const decisionsPath = writeRows(
    'decisions.jsonl',
    ...firstRound.map(({ term, type }) => ({ term, type, answer: 'accept' })),
  );
  const secondRound = runCommand(
    'suggest',
    ...sampleOptions,
    '--count',
    '7',
    '--decisions',
    decisionsPath,
  ).rows;
  expect(new Set([...firstRound, ...secondRound].map(({ term }) => term)).size).toBe(27);
});

it('suggest prints evidence with --evidence, and discover prints clusters', () => {
  expect(runCommand('suggest', ...sampleOptions, '--count', '120', '--evidence').rows).toContainEqual(
    expect.objectContaining({
      term: 'MariaDB',
      nearest: expect.arrayContaining(['MySQL']),
      runnerUp: expect.any(String),
    }),
  );
  const clusters = runCommand('discover', ...sampleOptions, '--count', '3').rows;
  expect(clusters.map(({ terms }) => terms.length >= 3)).toEqual([true, true, true]);
});

it('type finds mentions or types the given spans, with offsets in code points', () => {
  const text = '😀 Use Python on Ubuntu';
  const inputPath = writeRows(
    'input.jsonl',
    { id: 'x', text, spans: [{ start: 16, end: 22, label: 'database' }] },
    { id: 'y', text: '' },
  );
  const python = { start: 6, end: 12, label: 'programming language', score };
  const ubuntu = { start: 16, end: 22, label: 'operating system', score };
  const emptyRow = { id: 'y', text: '', spans: [] };
  expect(runCommand('type', ...sampleOptions, '--input', inputPath).rows).toEqual([
    { id: 'x', text, spans: [python, ubuntu] },
    emptyRow,
  ]);
  expect(runCommand('type', ...sampleOptions, '--input', inputPath, '--given-spans').rows).toEqual([
    { id: 'x', text, spans: [ubuntu] },
    emptyRow,
  ]);
});

it('type filters mentions by --threshold, and rejects a threshold that is out of range', () => {
  const findSpans = (...args) =>
    runCommand('type', ...sampleOptions, ...args).rows.flatMap(({ spans }) => spans);
  // The threshold is midway between two printable scores, so rounding cannot move a score across it.
  const [defaultSpans, highScoreSpans] = [findSpans(), findSpans('--threshold', '0.60005')];
  expect(highScoreSpans.length).toBeLessThan(defaultSpans.length);
  expect(highScoreSpans).toEqual(defaultSpans.filter((span) => span.score > 0.6));
  expect(runCommand('type', ...sampleOptions, '--threshold', '60').stderr).toContain('from 0.05 to 1');
});

it('accepts a checkpoint directory as --model, and warns about a seed that is absent from the corpus', () => {
  const checkpointDirectory = writeDirectory(join(directory, 'model'), createTinyCheckpoint());
  const typesPath = writeRows('colors.json', [{ name: 'color', seeds: ['red', 'teal'] }]);
  const { rows, stderr } = runCommand(
    'suggest',
    '--corpus',
    writeRows('paint.txt', 'red, green'),
    '--types',
    typesPath,
    '--model',
    checkpointDirectory,
  );
  expect(rows).toEqual([{ type: 'color', term: 'green', score }]);
  expect(stderr).toContain('The seed "teal" of "color" never occurs');
});

it.each([
  ['--corpus', () => writeRows('blank.jsonl', { text: ' ' }), 'blank.jsonl has no text'],
  ['--types', () => writeRows('none.json', []), 'There are no types'],
  [
    '--types',
    () =>
      writeRows(
        'twice.json',
        ['a', 'b'].map((name) => ({ name, seeds: ['Java'] })),
      ),
    '"Java" is under both "a" and "b"',
  ],
  ['--types', () => writeRows('typo.json', [{ name: 'a', seed: ['Java'] }]), 'must be called "seeds"'],
  [
    '--decisions',
    () => writeRows('d.jsonl', { term: 'x', type: 'planet', answer: 'accept' }),
    'line 1: there is no type named "planet"',
  ],
  ['--model', () => 'quick', '"quick" has no config.json'],
  ['--count', () => '0', 'whole number'],
])('reports the cause of an invalid %s', (option, createValue, expectedMessage) => {
  expect(runCommand('suggest', ...sampleOptions, option, createValue())).toEqual({
    status: 1,
    rows: [],
    stderr: expect.stringContaining(expectedMessage),
  });
});
