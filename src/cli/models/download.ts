import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { getErrorMessage } from '../../lib/errors.ts';

export interface DownloadRequest {
  url: string;
  /** The destination on disk. */
  path: string;
  /** The expected hex checksum. Without it, only the response's `Content-Length` is verified. */
  sha256?: string;
  headers?: Record<string, string>;
}

type ProgressListener = (receivedBytes: number, totalBytes: number) => void;

/** Returns the message of `error` followed by that of its `cause`, where `fetch` reports the reason for a failure. */
export function formatErrorWithCause(error: unknown): string {
  return (
    getErrorMessage(error) +
    (error instanceof Error && error.cause ? ` (${getErrorMessage(error.cause)})` : '')
  );
}

async function computeFileHash(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Appends the missing bytes to `partialPath`, or overwrites it if the server ignores the `Range` header. */
async function fetchRemainingBytes(
  { url, headers }: DownloadRequest,
  partialPath: string,
  onProgress: ProgressListener,
): Promise<void> {
  const existingBytes = existsSync(partialPath) ? (await stat(partialPath)).size : 0;
  const response = await fetch(url, {
    headers: { ...headers, ...(existingBytes > 0 && { Range: `bytes=${existingBytes}-` }) },
  });
  // Range Not Satisfiable: the remote file has no bytes after `existingBytes`.
  if (response.status === 416) return;
  if (!response.ok || !response.body)
    throw new Error(`the server answered ${response.status} ${response.statusText}`);
  let receivedBytes = response.status === 206 ? existingBytes : 0;
  const totalBytes = receivedBytes + Number(response.headers.get('content-length') ?? 0);
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        onProgress((receivedBytes += chunk.length), totalBytes);
        yield chunk;
      }
    },
    createWriteStream(partialPath, { flags: receivedBytes > 0 ? 'a' : 'w' }),
  );
}

/**
 * Downloads `request.url`, unless `request.path` already has the expected content. It writes to `<path>.partial`, which
 * a later call resumes, and renames that file only after verifying its checksum.
 */
export async function downloadFile(request: DownloadRequest, onProgress: ProgressListener): Promise<void> {
  const { url, path, sha256 } = request;
  const matchesChecksum = async (filePath: string): Promise<boolean> =>
    !sha256 || (await computeFileHash(filePath)) === sha256;
  if (existsSync(path) && (await matchesChecksum(path))) return;
  const partialPath = `${path}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await fetchRemainingBytes(request, partialPath, onProgress);
    if (!(await matchesChecksum(partialPath))) {
      await rm(partialPath);
      throw new Error('what arrived does not match the pinned checksum, and was discarded');
    }
    await rename(partialPath, path);
  } catch (error) {
    throw new Error(
      `Could not download ${url}: ${formatErrorWithCause(error)}.\n` +
        'Check your connection and free disk space, then run the same command again: it resumes.\n' +
        `Or set HF_ENDPOINT to a mirror, or fetch the file yourself and save it as ${path}`,
      { cause: error },
    );
  }
}
