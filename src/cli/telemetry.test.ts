import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_PATH } from './cli.fixture.ts';

test('running a model writes no device id, telemetry queue or cache to the home directory', () => {
  const homeDirectory = mkdtempSync(join(tmpdir(), 'seedbed-'));
  onTestFinished(() => rmSync(homeDirectory, { recursive: true }));
  writeFileSync(join(homeDirectory, 'note.txt'), 'We tested Firefox and Safari.');
  writeFileSync(join(homeDirectory, 'types.json'), JSON.stringify([{ name: 'browser', seeds: ['Firefox'] }]));
  const args = 'suggest --corpus note.txt --types types.json --model fast'.split(' ');
  // The environment is not inherited, because ONNX Runtime disables telemetry by itself if CI variables are set.
  const options = { cwd: homeDirectory, env: { HOME: homeDirectory }, encoding: 'utf8', stdio: 'pipe' };
  expect(execFileSync(process.execPath, [CLI_PATH, ...args], options)).toContain('Safari');
  expect(readdirSync(homeDirectory).sort()).toEqual(['note.txt', 'types.json']);
});
