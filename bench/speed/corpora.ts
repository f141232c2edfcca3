import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeJsonLines } from '../../src/formats/json-lines.ts';
import { readDataFile } from '../data.ts';

export const SCRATCH_DIRECTORY = '.cache/speed';
/** `all` has the documents of every JSON Lines file in the data directory, and `tenth` every tenth of those. */
export const CORPUS_NAMES = ['sample', 'stackoverflow', 'tenth', 'all'] as const;
export type CorpusName = (typeof CORPUS_NAMES)[number];

export interface CorpusFiles {
  documentsPath: string;
  typesPath: string;
}

export async function readAllTexts(dataDirectory: string): Promise<string[]> {
  const paths = readdirSync(dataDirectory, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.jsonl'),
  );
  const documentsByFile = await Promise.all(paths.sort().map((path) => readDataFile(dataDirectory, path)));
  return documentsByFile.flat().map(({ text }) => text);
}

/** Writes `content` to `fileName` in `SCRATCH_DIRECTORY`, and returns the file's path. */
export function writeScratchFile(fileName: string, content: string): string {
  const path = join(SCRATCH_DIRECTORY, fileName);
  mkdirSync(SCRATCH_DIRECTORY, { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Writes one document for each of `texts` to a scratch file, and returns the file's path. */
export function writeCorpusFile(fileStem: string, texts: readonly string[]): string {
  return writeScratchFile(`${fileStem}.jsonl`, writeJsonLines(texts.map((text) => ({ text }))));
}

export async function prepareCorpus(name: CorpusName, dataDirectory: string): Promise<CorpusFiles> {
  if (name === 'sample')
    return { documentsPath: 'public/sample/issues.jsonl', typesPath: 'public/sample/types.json' };
  const typesPath = join(dataDirectory, 'stackoverflow/types.json');
  if (name === 'stackoverflow')
    return { documentsPath: join(dataDirectory, 'stackoverflow/corpus.jsonl'), typesPath };
  const texts = (await readAllTexts(dataDirectory)).filter((_, i) => name === 'all' || i % 10 === 0);
  return { documentsPath: writeCorpusFile(name, texts), typesPath };
}
