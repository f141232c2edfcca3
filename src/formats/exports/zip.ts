import { strToU8, Zip, ZipDeflate } from 'fflate';
import type { OutputFile } from './typed-corpus.ts';

/** The compressor has a fixed cost per call, so input is buffered up to this many characters. */
const DEFLATE_BATCH_LENGTH = 2 ** 17;

/** Compresses `files` into a zip archive, and yields its bytes incrementally. */
export function* writeZip(files: Iterable<OutputFile>): Generator<Uint8Array> {
  const pendingOutput: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    pendingOutput.push(bytes);
  });
  for (const { name, chunks } of files) {
    const file = new ZipDeflate(name, { level: 1 });
    zip.add(file);
    let batch = '';
    for (const chunk of chunks) {
      if ((batch += chunk).length < DEFLATE_BATCH_LENGTH) continue;
      file.push(strToU8(batch));
      batch = '';
      yield* pendingOutput.splice(0);
    }
    file.push(strToU8(batch), true);
    yield* pendingOutput.splice(0);
  }
  zip.end();
  yield* pendingOutput;
}
