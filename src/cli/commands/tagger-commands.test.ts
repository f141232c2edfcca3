import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { encodeJson, createTinyCheckpoint, writeDirectory } from '../../nlp/encoder/checkpoint.fixture.ts';
import { CLI_PATH, parseJsonLines, runCli } from '../cli.fixture.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
afterAll(() => rmSync(directory, { recursive: true }));
const getPath = (name) => join(directory, name);

describe('with a built-in model', () => {
  const lines = readFileSync('public/sample/issues.jsonl', 'utf8').split('\n');
  const unseenLines = [...lines.slice(30, 40), '{"id": "emoji", "text": "😀 It fails on Win10."}'].join('\n');
  const inputOptions = [
    '--corpus',
    getPath('corpus.jsonl'),
    '--types',
    getPath('types.json'),
    '--model',
    'fast',
  ];
  const commonOptions = [...inputOptions, '--threshold', '0.1', '--cache', getPath('cache')];
  const applyArgs = ['apply', '--tagger', getPath('tagger')];

  beforeAll(() => {
    writeDirectory(directory, {
      'corpus.jsonl': lines.slice(0, 30).join('\n'),
      'unseen.jsonl': unseenLines,
      'types.json': encodeJson([
        { name: 'system', seeds: ['Windows', 'Linux'], variants: { Windows: ['Win10'] } },
        { name: 'language', seeds: ['Python', 'Java'] },
      ]),
    });
    expect(runCli(['train', ...commonOptions, '--out', getPath('tagger')]).stderr).toContain(
      'but no sentences',
    );
  });

  it('apply prints the same output as type, using the threshold and the variant groups in the tagger', () => {
    const { status, stdout } = runCli(applyArgs, unseenLines);
    expect(status).toBe(0);
    expect(stdout).toBe(runCli(['type', ...commonOptions, '--input', getPath('unseen.jsonl')]).stdout);
    expect(parseJsonLines(stdout).at(-1).spans).toContainEqual(
      expect.objectContaining({ start: 14, term: 'Windows' }),
    );
  });

  it('apply streams results before the input ends, and reports and skips invalid lines', async () => {
    const child = spawn(process.execPath, [CLI_PATH, ...applyArgs]);
    let [stdout, stderr] = ['', ''];
    child.stdout.on('data', (text) => (stdout += text));
    child.stderr.on('data', (text) => (stderr += text));
    child.stdin.write('\ufeff{"id": "first", "text": "Linux"}\r\n');
    await once(child.stdout, 'data');
    child.stdin.end(Buffer.from('{"text": \n\n{"id": 4}\n{"text": "\xff"}\n{"text": ""}', 'latin1'));
    expect((await once(child, 'close'))[0]).toBe(1);
    expect(parseJsonLines(stdout).map(({ id }) => id)).toEqual(['first', 'stdin:6']);
    expect(stderr).toMatch(
      /^Line 2 is not valid JSON.*\nLine 4, "text".*\nLine 5 is not UTF-8.*\n3 lines were/,
    );
  });

  it('apply rejects a model that differs from the one in the tagger', () => {
    const { status, stdout, stderr } = runCli([...applyArgs, '--model', 'accurate'], unseenLines);
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('needs the model "fast"')]);
  });
});

it('a tagger for a custom model stores its layer, and requires --model if the model is not installed', () => {
  const getModelsOption = (name) => ['--models-folder', getPath(name)];
  writeDirectory(getPath('custom'), createTinyCheckpoint({ num_hidden_layers: 4 }));
  writeDirectory(getPath('other'), createTinyCheckpoint({ num_hidden_layers: 4 }, 2));
  const text = '{"id": 1, "text": "red paint, green paint, blue oak and elm"}';
  writeDirectory(directory, {
    'paint.jsonl': text,
    'paint.json': encodeJson([{ name: 'color', seeds: ['red', 'green'] }]),
  });
  const inputOptions = [
    '--corpus',
    getPath('paint.jsonl'),
    '--types',
    getPath('paint.json'),
    '--model',
    getPath('custom'),
  ];
  const typeResult = runCli([...getModelsOption('training-models'), 'type', ...inputOptions, '--layer', '3']);
  expect(typeResult.stderr).toMatch(/Converting.*after layer 3 of 4, as you set/s);
  const trainResult = runCli([
    ...getModelsOption('training-models'),
    'train',
    ...inputOptions,
    '--layer',
    '3',
    '--out',
    getPath('custom.tagger'),
  ]);
  expect([trainResult.status, trainResult.stderr]).toEqual([0, expect.not.stringContaining('Converting')]);
  expect(readFileSync(getPath('custom.tagger'), 'latin1')).not.toContain(directory);

  const runApply = (modelsName, ...options) =>
    runCli([...getModelsOption(modelsName), 'apply', '--tagger', getPath('custom.tagger'), ...options], text);
  expect(runApply('training-models').stdout).toBe(typeResult.stdout);
  expect(runApply('empty-models').stderr).toContain(
    'needs the model "custom", which has not been used on this machine',
  );
  expect(runApply('empty-models', '--model', getPath('other')).stderr).toMatch(
    /needs the model "custom", and .*other" is another/,
  );
  expect(runApply('empty-models', '--model', getPath('custom')).stdout).toBe(typeResult.stdout);

  expect(
    runCli([
      ...getModelsOption('training-models'),
      'train',
      ...inputOptions,
      '--layer',
      '4',
      '--out',
      getPath('invalid.tagger'),
    ]).status,
  ).toBe(1);
  expect(existsSync(getPath('invalid.tagger'))).toBe(false);
});
