import { toCodePoints } from '../offsets.ts';
import { sanitizeFileName } from './file-name.ts';
import { createNameDeduplicator } from './name-deduplicator.ts';
import {
  iterateTypedDocuments,
  buildSingleWordLabels,
  type OutputFile,
  type TypedCorpus,
  type TypedDocument,
  type Warn,
} from './typed-corpus.ts';

/**
 * A brat annotation must fit on one line, so a mention is split into fragments at line breaks and control characters.
 */
const FRAGMENT_PATTERN = /[^\p{Cc}\u2028\u2029]+/gu;

function formatAnnotations(
  { id, text, mentions }: TypedDocument,
  labels: Map<string, string>,
  warn: Warn,
): string[] {
  const fragments = mentions.map(({ start, end }) =>
    [...text.slice(start, end).matchAll(FRAGMENT_PATTERN)].map(({ 0: fragmentText, index }) => ({
      start: start + index,
      end: start + index + fragmentText.length,
      fragmentText,
    })),
  );
  const codePointFragments = toCodePoints(text, fragments.flat());
  let fragmentCount = 0;
  return mentions.flatMap(({ label, status }, i) => {
    const mentionFragments = codePointFragments.slice(fragmentCount, (fragmentCount += fragments[i].length));
    if (mentionFragments.length === 0) {
      warn('Mentions of nothing but white space are left out', id);
      return [];
    }
    const offsets = mentionFragments.map(({ start, end }) => `${start} ${end}`).join(';');
    const quote = mentionFragments.map(({ fragmentText }) => fragmentText).join(' ');
    return `T${i + 1}\t${labels.get(label)} ${offsets}\t${quote}\nA${i + 1}\tStatus T${i + 1} ${status}\n`;
  });
}

export function* writeBrat(corpus: TypedCorpus, warn: Warn): Generator<OutputFile> {
  const labels = buildSingleWordLabels(corpus);
  const configSections = [
    ['[entities]', ...labels.values()],
    ['[relations]', '<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>'],
    ['[events]'],
    ['[attributes]', 'Status\tArg:<ENTITY>, Value:reviewed|reviewed-term|predicted'],
  ];
  yield { name: 'annotation.conf', chunks: configSections.map((lines) => `${lines.join('\n')}\n\n`) };
  const getUniqueName = createNameDeduplicator();
  for (const document of iterateTypedDocuments(corpus, warn)) {
    const name = getUniqueName(sanitizeFileName(document.id.replace(/\.txt$/, '')));
    yield { name: `${name}.txt`, chunks: [document.text] };
    yield { name: `${name}.ann`, chunks: [formatAnnotations(document, labels, warn).join('')] };
  }
}
