import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { readDocumentRow } from '../../formats/documents/json-rows.ts';
import { writeMentionLines } from '../../formats/exports/json-results.ts';
import { parseJson } from '../../formats/json.ts';
import { readTagger } from '../../formats/tagger/tagger-file.ts';
import { getErrorMessage } from '../../lib/errors.ts';
import { readManifest, type Encoder } from '../../nlp/encoder/index.ts';
import { attachTagger, type PortableTagger } from '../../nlp/pipeline.ts';
import { validateDocumentLength } from '../../project/limits.ts';
import { isModelName, parseCustomModelChoice } from '../../project/model.ts';
import type { Doc } from '../../text/document.ts';
import { logMessage } from '../io/progress-line.ts';
import { readLineBatches, type Line } from '../io/stream-lines.ts';
import { findCustomModelDirectory } from '../models/custom-models.ts';
import { createModelFileReader } from '../models/model-files.ts';
import { installModel, openEncoder } from '../models/models.ts';

/** Large enough for a document of the maximum length in which every character is escaped. */
const MAX_LINE_BYTES = 2 ** 26;

interface ApplyOptions {
  /** The path of the tagger file. */
  tagger: string;
  model?: string;
  threshold?: number;
  givenSpans?: boolean;
  skipBadLines?: boolean;
  threads?: number;
}

const utf8Decoder = new TextDecoder('utf-8', { fatal: true });

function decodeLine({ bytes }: Line, location: string): string {
  if (!bytes) throw new Error(`${location} is longer than ${MAX_LINE_BYTES / 2 ** 20} MB.`);
  try {
    return utf8Decoder.decode(bytes).trim();
  } catch (cause) {
    throw new Error(`${location} is not UTF-8 text.`, { cause });
  }
}

/** Returns the document on `line`, or undefined if the line is blank. Throws if it is invalid. */
function parseLine(line: Line): Doc | undefined {
  const location = `Line ${line.lineNumber}`;
  const text = decodeLine(line, location);
  if (!text) return undefined;
  const document = readDocumentRow(parseJson(text, location), location, `stdin:${line.lineNumber}`);
  const error = validateDocumentLength(document.text, location);
  if (error) throw new Error(error);
  return document;
}

/** Loads the encoder that `tagger` was trained with. Throws if `model` names a different one. */
async function openTaggerEncoder(tagger: PortableTagger, { model, threads }: ApplyOptions): Promise<Encoder> {
  const customModel = parseCustomModelChoice(tagger.model);
  const createMismatchError = (): Error =>
    new Error(
      `The tagger needs the model "${customModel?.name ?? tagger.model}", and "${model}" is another.`,
    );
  if (isModelName(model) && model !== tagger.model) throw createMismatchError();
  // A tagger file is untrusted, so a custom model that it names is looked up on disk and never downloaded.
  const directory = await (customModel && !model
    ? findCustomModelDirectory(customModel.id)
    : installModel(model ?? tagger.model));
  if (!directory) {
    throw new Error(
      `The tagger needs the model "${customModel?.name}", which has not been used on this machine. Give its folder or its hub name with --model.`,
    );
  }
  if (customModel && customModel.id !== (await readManifest(createModelFileReader(directory))).id)
    throw createMismatchError();
  return openEncoder(directory, { layer: customModel?.layer, threadCount: threads });
}

/** Tags the JSON Lines on standard input, and writes the results to standard output, with backpressure. */
export async function runApply(options: ApplyOptions): Promise<void> {
  const taggerBytes = await readFile(options.tagger).catch((cause: unknown) => {
    throw new Error(`${options.tagger} cannot be read (${getErrorMessage(cause)}).`, { cause });
  });
  const portableTagger = readTagger(taggerBytes, options.tagger);
  const tagger = attachTagger(portableTagger, await openTaggerEncoder(portableTagger, options));
  if (process.stdin.isTTY)
    logMessage('Reading lines such as {"text": "…"} from the keyboard. Ctrl+D ends it.');
  let invalidLineCount = 0;
  function parseLineOrLogError(line: Line): Doc | undefined {
    try {
      return parseLine(line);
    } catch (error) {
      logMessage(getErrorMessage(error));
      invalidLineCount++;
      return undefined;
    }
  }
  async function* tagLines(input: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
    for await (const lines of readLineBatches(input, MAX_LINE_BYTES)) {
      const documents = lines.flatMap((line) => parseLineOrLogError(line) ?? []);
      const mentions = await (options.givenSpans
        ? tagger.classifySpans(documents)
        : tagger.findMentions(documents, options.threshold ?? portableTagger.threshold));
      yield [...writeMentionLines(documents, mentions, portableTagger.groups)].join('');
    }
  }
  await pipeline(process.stdin, tagLines, process.stdout, { end: false }).catch(
    (error: NodeJS.ErrnoException) => {
      // A consumer such as `head` may close the pipe early.
      if (error.code !== 'EPIPE') throw error;
    },
  );
  if (invalidLineCount === 0) return;
  logMessage(`${invalidLineCount === 1 ? '1 line was' : `${invalidLineCount} lines were`} left out.`);
  if (!options.skipBadLines) process.exitCode = 1;
}
