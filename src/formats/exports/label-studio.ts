import { toCodePoints } from '../offsets.ts';
import { escapeMarkup, writeJsonArray } from './serialize.ts';
import {
  iterateTypedDocuments,
  getTypeNames,
  type OutputFile,
  type TypedCorpus,
  type Warn,
} from './typed-corpus.ts';

/** Names of the `Labels` and `Text` tags. Each result must use the same names as the labeling config. */
const TAG_NAMES = { from_name: 'label', to_name: 'text' };

function* iterateTasks(corpus: TypedCorpus, warn: Warn): Generator<object> {
  for (const { id, text, meta, mentions, isTestDocument } of iterateTypedDocuments(corpus, warn)) {
    const result = toCodePoints(text, mentions).map(({ start, end, label, score, status }, i) => ({
      id: `m${i + 1}`,
      ...TAG_NAMES,
      type: 'labels',
      value: { start, end, text: text.slice(mentions[i].start, mentions[i].end), labels: [label] },
      score,
      meta: { text: [status] },
    }));
    // Label Studio treats a task with `annotations` as completed, which holds only for a fully annotated test document.
    const results = isTestDocument
      ? { annotations: [{ result }] }
      : { predictions: [{ model_version: 'seedbed', result }] };
    yield { data: { id, text, meta }, ...results };
  }
}

export function writeLabelStudio(corpus: TypedCorpus, warn: Warn): OutputFile[] {
  const config = [
    '<View>',
    `  <Labels name="${TAG_NAMES.from_name}" toName="${TAG_NAMES.to_name}">`,
    ...getTypeNames(corpus).map((name) => `    <Label value="${escapeMarkup(name)}"/>`),
    '  </Labels>',
    `  <Text name="${TAG_NAMES.to_name}" value="$text"/>`,
    '</View>\n',
  ];
  return [
    { name: 'tasks.json', chunks: writeJsonArray(iterateTasks(corpus, warn)) },
    { name: 'config.xml', chunks: [config.join('\n')] },
  ];
}
