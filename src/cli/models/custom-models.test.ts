import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { createTinyCheckpoint, writeDirectory } from '../../nlp/encoder/checkpoint.fixture.ts';
import { setModelsDirectory } from '../paths.ts';
import { findCustomModelDirectory, installCustomModel } from './custom-models.ts';

const directory = mkdtempSync(join(tmpdir(), 'seedbed-'));
setModelsDirectory(join(directory, 'models'));
afterAll(() => rmSync(directory, { recursive: true }));

/** Starts a mock hub with one repository. Every ETag is the checksum of `etagContent`. Returns its request log. */
async function startMockHub(repository, files, etagContent = files['model.safetensors']) {
  const requests = [];
  const server = createServer(({ url, method }, response) => {
    requests.push(`${method} ${url}`);
    if (url === `/api/models/${repository}`)
      return response.end(
        JSON.stringify({ sha: 'c0ffee', siblings: Object.keys(files).map((rfilename) => ({ rfilename })) }),
      );
    const file = files[url.replace(`/${repository}/resolve/c0ffee/`, '')];
    if (!file) return response.writeHead(404).end();
    response
      .writeHead(200, { etag: `"${createHash('sha256').update(etagContent).digest('hex')}"` })
      .end(file);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('HF_TOKEN', '');
  onTestFinished(() => void server.close());
  return requests;
}

it('downloads a hub model once, and only the files that conversion reads', async () => {
  const requests = await startMockHub('lab/tiny', { ...createTinyCheckpoint(), 'pytorch_model.bin': 'x' });
  const model = await installCustomModel('lab/tiny');
  expect(model).toMatchObject({ name: 'lab/tiny', layers: 2, dimensions: 32 });
  expect(requests.splice(0).join()).not.toContain('.bin');
  expect(await installCustomModel('lab/tiny')).toEqual(model);
  expect(await findCustomModelDirectory(model.id)).toBe(model.directory);
  expect((await installCustomModel(model.directory)).id).toBe(model.id);
  expect(requests).toEqual([]);
});

it('rejects an unsupported architecture before downloading the weights', async () => {
  const requests = await startMockHub('lab/gpt', createTinyCheckpoint({ model_type: 'gpt2' }));
  await expect(installCustomModel('lab/gpt')).rejects.toThrow(
    /"lab\/gpt" cannot be used.*architecture is "gpt2"/,
  );
  expect(requests.join()).not.toContain('safetensors');
});

it('rejects a checksum mismatch, a missing repository and a missing directory', async () => {
  const requests = await startMockHub('lab/damaged', createTinyCheckpoint(), 'other weights');
  await expect(installCustomModel('lab/damaged')).rejects.toThrow('does not match');
  await expect(installCustomModel('lab/missing')).rejects.toThrow('lists no such model');
  requests.length = 0;
  for (const invalidName of ['acurate', './lab/missing'])
    await expect(installCustomModel(invalidName)).rejects.toThrow('no such folder');
  expect(requests).toEqual([]);
});

it('converts a checkpoint directory again after its weights change', async () => {
  const path = writeDirectory(join(directory, 'checkpoint'), createTinyCheckpoint({}, 5));
  const firstModel = await installCustomModel(path);
  writeDirectory(path, createTinyCheckpoint({}, 6));
  expect((await installCustomModel(path)).id).not.toBe(firstModel.id);
});
