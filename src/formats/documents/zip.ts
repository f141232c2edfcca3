import { crc32 } from '@exodus/bytes/crc.js';
import { unzipSync, zipSync, type Unzipped } from 'fflate';
import { checkUnpackedSize } from '../../project/limits.ts';
import { sumBy } from '../../lib/collections.ts';
import type { InputFile } from '../text.ts';

export interface Archive {
  /** Paths of all files, including those that `isIncluded` rejects. */
  paths: string[];
  /** Total uncompressed size of the included files, in bytes. */
  unpackedSize: number;
  /** Throws if the file at `path` is corrupt or encrypted. */
  unpack: (path: string) => Uint8Array;
}

const CENTRAL_DIRECTORY_SIGNATURE = 0x02014b50;
const CRC_FIELD_OFFSET = 16;

/**
 * Returns the CRC-32 values in the central directory. They are needed because fflate verifies no checksum, and silently
 * truncates a file to its declared size.
 */
function readChecksums(bytes: Uint8Array): Set<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksums = new Set<number>();
  for (
    let offset = bytes.indexOf(0x50);
    offset >= 0 && offset + CRC_FIELD_OFFSET + 4 <= bytes.length;
    offset = bytes.indexOf(0x50, offset + 1)
  )
    if (view.getUint32(offset, true) === CENTRAL_DIRECTORY_SIGNATURE)
      checksums.add(view.getUint32(offset + CRC_FIELD_OFFSET, true));
  return checksums;
}

function tryUnzip(bytes: Uint8Array, isIncluded: (path: string) => boolean): Unzipped | undefined {
  try {
    return unzipSync(bytes, { filter: ({ name }) => isIncluded(name) });
  } catch {
    return undefined;
  }
}

/**
 * Opens the files whose paths satisfy `isIncluded`. Throws before decompressing if their declared sizes plus
 * `usedBytes`, the amount already unpacked, exceed the size limit.
 */
export function openArchive(
  { name, bytes }: InputFile,
  isIncluded: (path: string) => boolean,
  usedBytes = 0,
): Archive {
  const entries: { name: string; size: number; originalSize: number }[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
  } catch (cause) {
    throw new Error(`${name} is damaged, or is not what its name says.`, { cause });
  }
  const includedEntries = entries.filter((entry) => isIncluded(entry.name));
  const unpackedSize = sumBy(includedEntries, ({ originalSize }) => originalSize);
  checkUnpackedSize(usedBytes + unpackedSize, name);
  if (includedEntries.some((entry) => entry.size > 2 * entry.originalSize + 1000))
    throw new Error(`${name} is damaged: its files are larger than it says.`);
  const checksums = readChecksums(bytes);
  const unpackedFiles = tryUnzip(bytes, isIncluded);
  return {
    paths: entries.map((entry) => entry.name).filter((path) => !/[/\\]$/.test(path)),
    unpackedSize,
    unpack(path) {
      const content = (unpackedFiles ?? tryUnzip(bytes, (entryPath) => entryPath === path))?.[path];
      if (content && checksums.has(crc32(content) >>> 0)) return content;
      throw new Error(`${path} in ${name} is damaged, or protected by a password.`);
    },
  };
}

/**
 * Returns a ZIP of the verified XML parts of an Office file, stored without compression, so that the library that
 * parses it decompresses nothing.
 */
export function repackOfficeXml(file: InputFile): Uint8Array<ArrayBuffer> {
  if (file.bytes[0] === 0xd0 && file.bytes[1] === 0xcf)
    throw new Error(
      `${file.name} is protected by a password, or is in the format of Office 2003. Save a copy without one, in today's format.`,
    );
  const isXml = (path: string): boolean => /\.(?:xml|rels)$/i.test(path);
  const { paths, unpack } = openArchive(file, isXml);
  return zipSync(Object.fromEntries(paths.filter(isXml).map((path) => [path, unpack(path)])), {
    level: 0,
  }) as Uint8Array<ArrayBuffer>;
}
