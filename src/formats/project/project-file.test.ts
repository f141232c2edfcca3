import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { range } from '../../lib/collections.ts';
import { readProjectFile, writeProjectFile } from './project-file.ts';
import { FULL_PROJECT } from './project.fixture.ts';

const FIXTURE = readFileSync(new URL('../../../fixtures/project-3.seedbed', import.meta.url));
const readContents = (contents: BlobPart) => readProjectFile(new File([contents], 'p.seedbed'));
const editFixture = (editText: (text: string) => string) =>
  gzipSync(editText(gunzipSync(FIXTURE).toString()));

it('reads every field of the released file of format 3', async () => {
  expect(await readContents(FIXTURE)).toEqual({ name: 'Editors', project: FULL_PROJECT });
});

it('writes the same content as the released file', async () => {
  const expected = gunzipSync(FIXTURE).toString();
  for (const namedProject of [{ name: 'Editors', project: FULL_PROJECT }, await readContents(FIXTURE)]) {
    const file = await writeProjectFile(namedProject);
    expect(gunzipSync(await file.bytes()).toString()).toBe(expected);
  }
});

it('round-trips any text, including lone surrogates', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '😀', 'e\u0301', '東', '\r\n', '\u2028', '\ud83d', '"', '\0'),
  });
  return fc.assert(
    fc.asyncProperty(text, fc.array(text), async (name, texts) => {
      const documents = texts.map((value) => ({ id: value, text: value, meta: { value }, spans: [] }));
      const namedProject = { name, project: { ...FULL_PROJECT, documents } };
      expect(await readContents(await writeProjectFile(namedProject))).toEqual(namedProject);
    }),
    { seed: 8, numRuns: 30 },
  );
});

it('round-trips a project with many parts', async () => {
  const project = {
    ...FULL_PROJECT,
    documents: range(30).map((i) => ({ id: `${i}`, text: `${i} 😀 `.repeat(20_000), meta: {}, spans: [] })),
    corrections: range(2500).map((i) => ({ ...FULL_PROJECT.corrections[0], end: i })),
  };
  expect((await readContents(await writeProjectFile({ name: '', project }))).project).toEqual(project);
});

it.each([
  ['newer', editFixture((text) => text.replace('"format":3', '"format":4')), 'newer version of Seedbed'],
  [
    'older than the first release',
    editFixture((text) => text.replace('"format":3', '"format":2')),
    'in format 2',
  ],
  ['truncated', FIXTURE.subarray(0, -10), 'damaged or incomplete'],
  [
    'corrupted in one bit',
    FIXTURE.map((byte, i) => (i === FIXTURE.length - 6 ? byte ^ 1 : byte)),
    'damaged or incomplete',
  ],
  ['missing a line', editFixture((text) => text.replace(/\{"decisions":\[.*\n/, '')), 'incomplete'],
  [
    'invalid against the schema',
    editFixture((text) => text.replace('"accept"', '"maybe"')),
    '"decisions.0.answer"',
  ],
  ['empty', '', 'damaged or incomplete'],
  ['not gzipped', 'plain text', 'damaged or incomplete'],
])('rejects a file that is %s', (_, contents, expectedMessage) =>
  expect(readContents(contents)).rejects.toThrow(expectedMessage),
);
