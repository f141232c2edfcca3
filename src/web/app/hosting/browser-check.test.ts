import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { checkBrowser } from './browser-check.ts';

beforeEach(() => {
  vi.stubGlobal('isSecureContext', true);
  vi.stubGlobal('location', { origin: 'http://localhost' });
  vi.stubGlobal('navigator', { locks: {} });
  vi.stubGlobal('Worker', class {});
  vi.stubGlobal('CSS', { supports: () => true });
});

afterEach(() => vi.unstubAllGlobals());

/** Returns the causes that are reported while `owner` lacks the property `key`. */
function getCausesWithout(owner, key) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  delete owner[key];
  try {
    return checkBrowser().map(({ cause }) => cause);
  } finally {
    Object.defineProperty(owner, key, descriptor);
  }
}

it('reports no error for a current browser', () => {
  expect(checkBrowser()).toEqual([]);
});

it.each([
  ['getOrInsertComputed', Map.prototype],
  ['escape', RegExp],
  ['Float16Array', globalThis],
  ['fromBase64', Uint8Array],
  ['toHex', Uint8Array.prototype],
  ['WebAssembly', globalThis],
])('reports exactly one error, which names the feature, if %s is missing', (key, owner) => {
  expect(getCausesWithout(owner, key)).toEqual([expect.stringContaining(key)]);
});
