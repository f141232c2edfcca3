import { expect, it, vi } from 'vitest';
import { memoize, range } from './collections.ts';

it('keeps a frequently used key cached while it evicts unused keys', () => {
  const compute = vi.fn((key: string) => key.length);
  const getLength = memoize(4, compute);
  for (const i of range(20)) {
    expect(getLength('frequent')).toBe(8);
    getLength(`rare ${i}`);
  }
  expect(compute).toHaveBeenCalledTimes(21);
  getLength('rare 0');
  expect(compute).toHaveBeenCalledTimes(22);
});
