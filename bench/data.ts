// Loads the benchmark data. docs/results.md describes the layout of its directory.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readInputFile, readDocumentsOrThrow } from '../src/cli/io/inputs.ts';
import { readTypes } from '../src/formats/types/read-types.ts';
import type { EntityType } from '../src/project/project.ts';
import type { Doc, Span } from '../src/text/document.ts';
import { segmentText } from '../src/text/segment.ts';
import type { Words } from '../src/text/words.ts';

export const DOMAINS = ['stackoverflow', 'nvd', 'wetlab', 'ai'];

export interface Domain {
  types: EntityType[];
  /** The `types` that have seeds. */
  seenTypes: EntityType[];
  /** The unlabeled training text. */
  corpus: Doc[];
  /** The documents of one split, with their gold spans. */
  goldDocuments: Doc[];
}

/** A sentence with its gold mentions. Their ranges are in words. */
export interface LabeledSentence {
  words: Words;
  spans: Span[];
}

export function readDataFile(dataDirectory: string, relativePath: string): Promise<Doc[]> {
  if (!existsSync(dataDirectory))
    throw new Error(
      `The --data directory ${dataDirectory} does not exist. See docs/results.md for the data.`,
    );
  return readDocumentsOrThrow(join(dataDirectory, relativePath));
}

export async function readDomain(dataDirectory: string, name: string, split: string): Promise<Domain> {
  const corpus = await readDataFile(dataDirectory, `${name}/corpus.jsonl`);
  const goldDocuments = await readDataFile(dataDirectory, `${name}/${split}.jsonl`);
  const { types } = readTypes(await readInputFile(join(dataDirectory, name, 'types.json')));
  return { types, seenTypes: types.filter(({ seeds }) => seeds.length > 0), corpus, goldDocuments };
}

/**
 * Segments `documents` and aligns their spans to words. A span that covers part of a word is extended to the
 * entire word.
 */
export function extractLabeledSentences(documents: readonly Doc[]): LabeledSentence[] {
  return documents.flatMap(({ text, spans }) =>
    segmentText(text).map(({ words, starts, ends }) => ({
      words,
      spans: spans
        .map(({ start, end, label }) => ({
          start: ends.findIndex((offset) => offset > start),
          end: starts.findLastIndex((offset) => offset < end) + 1,
          label,
        }))
        .filter(({ start, end }) => start >= 0 && start < end),
    })),
  );
}
