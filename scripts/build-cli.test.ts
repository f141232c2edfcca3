import { spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import packageJson from '../package.json' with { type: 'json' };
import { runCli } from '../src/cli/cli.fixture.ts';
import { MODELS_DIRECTORY } from '../src/cli/paths.ts';
import { createPdf } from '../src/formats/documents/files.fixture.ts';
import { buildCli } from './build-cli.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
afterAll(() => rmSync(directory, { recursive: true }));
const packageDirectory = join(directory, 'node_modules', 'seedbed');
const dependencyNames = Object.keys(packageJson.dependencies);
let chunks;

// Reproduces an install without the page: the published files, the bundle, and links to `dependencies` only.
beforeAll(async () => {
  const patterns = packageJson.files.filter((pattern) => !/^!?(build|dist)\b/.test(pattern));
  for (const path of globSync(['package.json', packageJson.bin.seedbed, ...patterns]))
    cpSync(path, join(packageDirectory, path), { recursive: true });
  for (const name of dependencyNames) {
    const linkPath = join(directory, 'node_modules', name);
    mkdirSync(dirname(linkPath), { recursive: true });
    symlinkSync(resolve('node_modules', name), linkPath, 'junction');
  }
  chunks = await buildCli(packageDirectory);
});

function createFile(name, content) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

function expectSameOutputAsSources(args, expectedText) {
  const binPath = join(packageDirectory, packageJson.bin.seedbed);
  const result = spawnSync(process.execPath, [binPath, ...args], { cwd: directory, encoding: 'utf8' });
  expect(result.status, result.stderr).toBe(0);
  expect(result.stdout).toContain(expectedText);
  expect(result.stdout).toBe(runCli(args).stdout);
}

it('imports exactly the packages in `dependencies`, and publishes no TypeScript', () => {
  const fileNames = new Set(chunks.map(({ fileName }) => fileName));
  const packageNames = chunks
    .flatMap(({ imports, dynamicImports }) => [...imports, ...dynamicImports])
    .filter((specifier) => !fileNames.has(specifier) && !isBuiltin(specifier))
    .map((specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]);
  expect(new Set(packageNames)).toEqual(new Set(dependencyNames));
  expect(globSync('**/*.{ts,tsx}', { cwd: packageDirectory })).toEqual([]);
});

it('loads document readers on demand from under node_modules', () => {
  const pdfPath = createFile('note.pdf', createPdf([[[60, 100, 'We tested Firefox.']]]));
  expectSameOutputAsSources(['read', createFile('note.md', '# Title'), pdfPath], 'Firefox');
});

it('runs a model with the bundled weights from under node_modules', () => {
  const corpusPath = createFile('note.txt', 'We tested Firefox and Safari.');
  const typesPath = createFile('types.json', JSON.stringify([{ name: 'browser', seeds: ['Firefox'] }]));
  const modelOptions = ['--model', 'fast', '--models-folder', MODELS_DIRECTORY];
  expectSameOutputAsSources(
    ['type', '--corpus', corpusPath, '--types', typesPath, ...modelOptions],
    '"label":"browser"',
  );
});
