import { expect, it } from 'vitest';
import { createSearchPattern } from './search-pattern.ts';

it.each([
  ['c++', 'Use C++ or cc', ['C++']],
  [' red  hat ', 'Red\n\tHat, redhat', ['Red\n\tHat']],
  ['a.b-(c)', 'axb-c a.b-(c)', ['a.b-(c)']],
  ['😀 [1]\\', '😀 [1]\\', ['😀 [1]\\']],
])('matches %j literally, ignoring case and the kind of whitespace', (query, text, expected) => {
  expect([...text.match(createSearchPattern(query)!)!]).toEqual(expected);
});

it('returns no pattern for a blank query', () => {
  expect(createSearchPattern(' \n')).toBeUndefined();
});
