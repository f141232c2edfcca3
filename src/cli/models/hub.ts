// A client for the Hugging Face Hub.
import { join } from 'node:path';
import { z } from 'zod';
import {
  CONFIG_FILE,
  isWeightsFile,
  readCheckpointConfig,
  selectCheckpointPaths,
  type CheckpointFiles,
} from '../../nlp/encoder/index.ts';
import { showProgress } from '../io/progress-line.ts';
import { downloadFile, formatErrorWithCause } from './download.ts';
import { openByteSource } from './model-files.ts';

/** Matches `owner/name` and `owner/name@revision`, and captures the repository and the revision. */
const HUB_NAME_PATTERN = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/;

const repositoryInfoSchema = z.object({
  sha: z.string().regex(/^\w+$/),
  siblings: z.array(z.object({ rfilename: z.string() })),
});

type RepositoryInfo = z.infer<typeof repositoryInfoSchema>;

export const isHubName = (model: string): boolean => HUB_NAME_PATTERN.test(model);

const getEndpoint = (): string => (process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '');

export function buildHubUrl(repository: string, revision: string, filePath: string): string {
  return `${getEndpoint()}/${repository}/resolve/${revision}/${filePath}`;
}

/** Private and gated models require a token. `fetch` removes the header on a cross-origin redirect. */
function getAuthHeaders(): Record<string, string> {
  return process.env.HF_TOKEN ? { Authorization: `Bearer ${process.env.HF_TOKEN}` } : {};
}

async function fetchFromHub(url: string, options?: RequestInit): Promise<Response> {
  return fetch(url, { ...options, headers: getAuthHeaders() }).catch((cause: unknown) => {
    throw new Error(
      `It is not a folder here, and ${getEndpoint()} cannot be reached: ${formatErrorWithCause(cause)}. Set HF_ENDPOINT to a mirror, or give a folder.`,
      { cause },
    );
  });
}

async function fetchRepositoryInfo(repository: string, revision?: string): Promise<RepositoryInfo> {
  const revisionPath = revision ? `/revision/${encodeURIComponent(revision)}` : '';
  const response = await fetchFromHub(`${getEndpoint()}/api/models/${repository}${revisionPath}`);
  const result = repositoryInfoSchema.safeParse(await response.json().catch(() => undefined));
  if (response.ok && result.success) return result.data;
  throw new Error(
    `It is not a folder here, and ${getEndpoint()} lists no such model (it answered ${response.status}). Check the name. A private or gated model needs HF_TOKEN.`,
  );
}

/** Returns the SHA-256 checksum of the file at `url`. The hub sends it as the ETag of large files only. */
async function fetchChecksum(url: string): Promise<string | undefined> {
  const { headers } = await fetchFromHub(url, { method: 'HEAD', redirect: 'manual' });
  return /\b[0-9a-f]{64}\b/.exec(headers.get('x-linked-etag') ?? headers.get('etag') ?? '')?.[0];
}

/**
 * Downloads the files that conversion reads into `directory`, all from one commit. If the model's config is unsupported,
 * it throws before downloading the weights.
 */
export async function downloadFromHub(hubName: string, directory: string): Promise<CheckpointFiles> {
  const [, repository, revision] = HUB_NAME_PATTERN.exec(hubName)!;
  const { sha, siblings } = await fetchRepositoryInfo(repository, revision);
  const files: CheckpointFiles = {};
  for (const [name, remotePath] of selectCheckpointPaths(siblings.map(({ rfilename }) => rfilename))) {
    const url = buildHubUrl(repository, sha, remotePath);
    const path = join(directory, sha, encodeURIComponent(name));
    const sha256 = isWeightsFile(name) ? await fetchChecksum(url) : undefined;
    await downloadFile({ url, path, sha256, headers: getAuthHeaders() }, (receivedBytes, totalBytes) =>
      showProgress(`Downloading ${repository}, ${name}`, receivedBytes, totalBytes),
    );
    files[name] = openByteSource(path);
    if (name === CONFIG_FILE) readCheckpointConfig(files);
  }
  return files;
}
