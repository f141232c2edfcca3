import type { Words } from '../../text/words.ts';

const NOISE_PATTERN = new RegExp(
  [
    // Stack frames of the JVM, JavaScript, .NET, Python and native code.
    String.raw`\bat (?:new |async )?[\w$<>/[\]-]+(?:\.[\w$<>/[\]\x60-]+)+(?:\([^()]*\)| \([^()]*(?::\d+|Source|Method) ?\))(?: in \S+ ?:line \d+)?`,
    String.raw`^ at \S+(?: ?\([^()]*:\d+\))?$`,
    String.raw`\bFile " ?[^"]+" ?, line \d+(?: ?, in \S+)?|Traceback \( ?most recent call last`,
    String.raw`^ #\d+ 0x[\da-f]+ .*`,
    // Tags (but no List<String>), character references, wiki macros, and URLs without a scheme.
    String.raw`(?!<[A-Z][a-z]\w*>)</?[a-zA-Z][\w:-]*(?: [^<>]{0,300})?/?>|&#?\w+;|\{(?:code|noformat|quote|panel|color)\b[^{}]{0,100}\}`,
    String.raw`\bwww\.\S+`,
  ].join('|'),
  'g',
);

/** Returns, for each of `words`, whether it is part of a stack trace, markup or a URL, or undefined if none is. */
export function computeNoiseMask(words: Words): boolean[] | undefined {
  const matches = [...words.join('').matchAll(NOISE_PATTERN)];
  if (matches.length === 0) return undefined;
  let [wordEnd, matchIndex] = [0, 0];
  return words.map((word) => {
    wordEnd += word.length;
    while (matchIndex < matches.length && matches[matchIndex].index + matches[matchIndex][0].length < wordEnd)
      matchIndex++;
    return matchIndex < matches.length && matches[matchIndex].index < wordEnd;
  });
}
