import { checkFileSize, validateDocumentLength } from '../../project/limits.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { getExtension, isHiddenPath, stripExtension } from '../../lib/file-names.ts';
import type { InputFile } from '../text.ts';
import { readBrat } from './brat.ts';
import { READERS_BY_EXTENSION } from './by-extension.ts';
import { DOCUMENT_EXTENSIONS, type DocumentExtension } from './extensions.ts';
import { formatList, createParseResult, type ParseResult, type ReadOptions } from './parse-result.ts';
import { openArchive } from './zip.ts';

/** A file whose contents are loaded on demand. */
export interface Source {
  /** Path relative to `container`. */
  name: string;
  /** Path of the directory or archive that contains the file. Undefined if the user named the file directly. */
  container?: string;
  size: number;
  load: () => Promise<Uint8Array>;
}

export type SourceParseResult = ParseResult & { source: Source };

/** State shared by an archive and the archives nested in it, for the depth and size limits. */
interface ArchiveNesting {
  depth: number;
  unpackedBytes: number;
}

const MAX_ARCHIVE_DEPTH = 3;
const comparePaths = new Intl.Collator('en', { numeric: true }).compare;

export const getSourcePath = ({ name, container }: Pick<Source, 'name' | 'container'>): string =>
  container ? `${container}/${name}` : name;

const isReadable = (path: string): boolean =>
  DOCUMENT_EXTENSIONS.includes(getExtension(path)) && !isHiddenPath(path);

export async function loadSource(source: Source): Promise<InputFile> {
  checkFileSize(source.size, source.name);
  return { name: source.name, bytes: await source.load() };
}

async function readSource(
  source: Source,
  annotationSource: Source | undefined,
  options: ReadOptions,
): Promise<ParseResult> {
  const { name } = source;
  const reader = READERS_BY_EXTENSION[getExtension(name) as DocumentExtension];
  if (!reader) {
    throw new Error(
      `${name} cannot be read: documents must be .txt, .md, .html, .pdf, .docx, .csv, .tsv, .xlsx, .json, .jsonl, .conll, brat or .zip files.`,
    );
  }
  const file = await loadSource(source);
  const result = annotationSource
    ? readBrat(file, await loadSource(annotationSource))
    : await reader(file, options);
  const { documents, errors, isTypesFile } = result;
  const hasText = documents.some(({ text }) => text.trim());
  if (!hasText && errors.length === 0 && !isTypesFile) throw new Error(`${name} has no text in it.`);
  const path = getSourcePath(annotationSource ?? source);
  const validDocuments = (hasText ? documents : []).filter((document) => {
    const lengthError = validateDocumentLength(
      document.text,
      documents.length > 1 ? `${name}, document "${document.id}"` : name,
    );
    if (lengthError) errors.push(lengthError);
    document.file = path;
    return !lengthError;
  });
  return { ...result, documents: validDocuments };
}

async function listArchiveSources(source: Source, nesting: ArchiveNesting): Promise<Source[]> {
  if (nesting.depth >= MAX_ARCHIVE_DEPTH)
    throw new Error(`${source.name} is an archive inside too many others. Unpack it.`);
  const { paths, unpackedSize, unpack } = openArchive(
    await loadSource(source),
    isReadable,
    nesting.unpackedBytes,
  );
  nesting.unpackedBytes += unpackedSize;
  const container = getSourcePath(source);
  const lastIndexByPath = new Map(paths.map((path, i) => [path, i]));
  return paths.map((path, i) => ({
    name: path.replaceAll('\\', '/'),
    container,
    size: 0,
    async load() {
      if (lastIndexByPath.get(path) === i) return unpack(path);
      throw new Error(`${container} has several files called ${path}, and only the last was read.`);
    },
  }));
}

/**
 * Splits `sources` into files to read and unsupported files. Files that the user named keep their order. Files from a
 * directory or an archive follow, sorted by path, without hidden files.
 */
function partitionSources(sources: readonly Source[]): { selected: Source[]; unsupported: Source[] } {
  const discovered = sources
    .filter(({ name, container }) => container && !isHiddenPath(name))
    .sort((a, b) => comparePaths(getSourcePath(a), getSourcePath(b)));
  return {
    selected: [
      ...sources.filter(({ container }) => !container),
      ...discovered.filter(({ name }) => isReadable(name)),
    ],
    unsupported: discovered.filter(({ name }) => !isReadable(name)),
  };
}

/**
 * Yields one result per file, lazily, so that the caller can stop at a size limit. Archives are expanded, and each brat
 * .ann file is paired with its .txt file.
 */
export async function* readSources(
  sources: readonly Source[],
  options: ReadOptions = {},
  parentNesting?: ArchiveNesting,
): AsyncGenerator<SourceParseResult> {
  const { selected, unsupported } = partitionSources(sources);
  const getStem = (source: Source): string => stripExtension(getSourcePath(source));
  const indexByStem = (extension: string): Map<string, Source> =>
    new Map(
      selected
        .filter(({ name }) => getExtension(name) === extension)
        .map((source) => [getStem(source), source]),
    );
  const [textSources, annotationSources] = [indexByStem('.txt'), indexByStem('.ann')];
  for (const source of selected) {
    const extension = getExtension(source.name);
    if (extension === '.ann' && textSources.has(getStem(source))) continue;
    try {
      if (extension !== '.zip') {
        const annotationSource = extension === '.txt' ? annotationSources.get(getStem(source)) : undefined;
        yield { ...(await readSource(source, annotationSource, options)), source };
        continue;
      }
      const nesting = parentNesting ?? { depth: 0, unpackedBytes: 0 };
      const entries = await listArchiveSources(source, nesting);
      if (!entries.some(({ name }) => isReadable(name)))
        throw new Error(`${source.name} has no documents in it.`);
      nesting.depth++;
      yield* readSources(entries, options, nesting);
      nesting.depth--;
    } catch (error) {
      const message = getErrorMessage(error);
      yield {
        ...createParseResult({
          errors: [message.includes(source.name) ? message : `${source.name} cannot be read: ${message}.`],
        }),
        source,
      };
    }
  }
  if (unsupported.length > 0) {
    const notices = [`Files of other kinds were left out: ${formatList(unsupported.map(getSourcePath))}.`];
    yield { ...createParseResult({ notices }), source: unsupported[0] };
  }
}
