import { yieldToEventLoop, shouldYield } from '../lib/scheduling.ts';

// Streaming reader and writer for JSON Lines files. Both yield to the event loop, so a large file does not block it.

/** Size of the chunk that is compressed or decompressed in one step. */
const CHUNK_BYTES = 2 ** 15;
/** Limits on one line and on a whole file, in UTF-16 code units. A larger file would exhaust the tab's memory. */
const MAX_LINE_LENGTH = 2 ** 28;
const MAX_TOTAL_LENGTH = 2 ** 30;

/** Concatenates `parts` through intermediate blobs, so that the parts already written can be garbage-collected. */
export async function createBlob(parts: Iterable<string | Uint8Array>, signal?: AbortSignal): Promise<Blob> {
  const blobs: Blob[] = [];
  let [pendingParts, pendingLength] = [[] as BlobPart[], 0];
  for (const part of parts) {
    pendingParts.push(part as BlobPart);
    if ((pendingLength += part.length) > 32 * CHUNK_BYTES) {
      blobs.push(new Blob(pendingParts));
      [pendingParts, pendingLength] = [[], 0];
    }
    if (shouldYield()) await yieldToEventLoop(signal);
  }
  return new Blob([...blobs, ...pendingParts]);
}

export function* serializeJsonLines(records: Iterable<unknown>): Generator<string> {
  for (const record of records) yield `${JSON.stringify(record)}\n`;
}

function streamChunks(file: Blob): ReadableStream<BufferSource> {
  const reader = file.stream().getReader();
  let remainingBytes = new Uint8Array();
  return new ReadableStream({
    async pull(controller) {
      if (shouldYield()) await yieldToEventLoop();
      if (remainingBytes.length === 0) {
        const { done, value } = await reader.read();
        if (done) return controller.close();
        remainingBytes = value;
      }
      controller.enqueue(remainingBytes.subarray(0, CHUNK_BYTES));
      remainingBytes = remainingBytes.subarray(CHUNK_BYTES);
    },
  });
}

export function compressGzip(file: Blob): Promise<Blob> {
  return new Response(streamChunks(file).pipeThrough(new CompressionStream('gzip'))).blob();
}

/**
 * Yields the JSON value of each non-blank line of `file`. `errorPrefix` starts every error message. The gzip checksum
 * is verified only at the end of the stream, so the caller must not persist records until iteration completes.
 */
export async function* readRecords(
  file: Blob,
  isGzipped: boolean,
  errorPrefix: string,
): AsyncGenerator<unknown> {
  const bytes = isGzipped
    ? streamChunks(file).pipeThrough(new DecompressionStream('gzip'))
    : streamChunks(file);
  const reader = bytes.pipeThrough(new TextDecoderStream('utf-8', { fatal: true })).getReader();
  const createCorruptionError = (cause: unknown): Error =>
    new Error(`${errorPrefix}: it is damaged or incomplete.`, { cause });
  function parseLine(line: string): unknown {
    try {
      return JSON.parse(line);
    } catch (cause) {
      throw createCorruptionError(cause);
    }
  }
  let [partialLine, totalLength] = ['', 0];
  try {
    for (let isDone = false; !isDone;) {
      const chunk = await reader
        .read()
        .catch((cause: unknown) => Promise.reject(createCorruptionError(cause)));
      isDone = chunk.done;
      const lines = (chunk.value ?? '\n').split('\n');
      lines[0] = partialLine + lines[0];
      totalLength += chunk.value?.length ?? 0;
      if (lines[0].length > MAX_LINE_LENGTH || totalLength > MAX_TOTAL_LENGTH)
        throw new Error(`${errorPrefix}: it is too large.`);
      partialLine = lines.pop()!;
      for (const line of lines) {
        if (line.trim()) yield parseLine(line);
        if (shouldYield()) await yieldToEventLoop();
      }
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
