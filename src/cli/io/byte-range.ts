import { closeSync, openSync, readSync } from 'node:fs';

/** Returns the bytes [`start`, `end`) of the file at `path`, or fewer if the file is shorter. */
export function readByteRange(path: string, start: number, end: number): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}
