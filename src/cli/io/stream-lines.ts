const LINE_FEED = 10;

export interface Line {
  /** One-based. */
  lineNumber: number;
  /** The content without the line feed, or undefined if it exceeds `maxLineBytes`. */
  bytes?: Uint8Array;
}

/**
 * Splits a stream into lines, and yields the lines that each chunk completes as one batch. It reads a chunk only when
 * the consumer requests a batch, and buffers at most `maxLineBytes` of a line.
 */
export async function* readLineBatches(
  chunks: AsyncIterable<Uint8Array>,
  maxLineBytes: number,
): AsyncGenerator<Line[]> {
  let fragments: Uint8Array[] = [];
  let byteCount = 0;
  let lineCount = 0;
  function appendFragment(fragment: Uint8Array): void {
    byteCount += fragment.length;
    if (byteCount <= maxLineBytes) fragments.push(fragment);
  }
  function finishLine(): Line {
    const bytes = byteCount <= maxLineBytes ? Buffer.concat(fragments) : undefined;
    fragments = [];
    byteCount = 0;
    return { lineNumber: ++lineCount, bytes };
  }
  for await (const chunk of chunks) {
    const lines: Line[] = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      appendFragment(chunk.subarray(start, end));
      lines.push(finishLine());
    }
    appendFragment(chunk.subarray(start));
    if (lines.length > 0) yield lines;
  }
  if (byteCount > 0) yield [finishLine()];
}
