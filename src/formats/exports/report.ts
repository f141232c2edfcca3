import { assignHues } from '../../project/type-colors.ts';
import { escapeMarkup } from './serialize.ts';
import { partitionOverlapping } from './tokens.ts';
import {
  iterateTypedDocuments,
  type TextChunks,
  type ReviewStatus,
  type TypedCorpus,
  type TypedDocument,
  type TypedMention,
  type Warn,
} from './typed-corpus.ts';

const STATUS_DESCRIPTIONS: Record<ReviewStatus, string> = {
  reviewed: 'checked in this place',
  'reviewed-term': 'a seed or an accepted term',
  predicted: 'predicted, not reviewed',
};

/** Type names are CSS generated content, so that copying and searching the page see only the document text. */
const STYLE_SHEET = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; }
h2 { margin: 0; font-size: 0.9rem; }
fieldset { margin: 0 0 1rem; padding: 0; border: 0; }
label { display: inline-block; margin: 0.2rem 1rem 0.2rem 0; }
article { padding: 1rem 0; border-top: 1px solid #8886; content-visibility: auto; contain-intrinsic-height: auto 8rem; }
article p { margin: 0.3rem 0 0; line-height: 1.9; white-space: pre-wrap; }
mark { padding: 1px 3px; border: 1px solid transparent; border-radius: 4px; color: inherit; box-decoration-break: clone;
  --ink: light-dark(oklch(42% 0.12 var(--hue, 250)), oklch(84% 0.1 var(--hue, 250)));
  background: light-dark(oklch(93% 0.055 var(--hue, 250)), oklch(34% 0.06 var(--hue, 250))); print-color-adjust: exact; }
mark.reviewed { border-color: var(--ink); }
mark.predicted { border: 1px dashed var(--ink); background: none; }
mark[data-type]::after { content: attr(data-type); margin-inline-start: 5px; color: var(--ink); font-size: 0.7em; font-weight: 600; unicode-bidi: isolate; }
`;

function renderArticle({ id, text, mentions }: TypedDocument, typeIndexes: Map<string, number>): string {
  const renderMark = ({ start, end, label, status, score }: TypedMention): string =>
    `<mark class="t${typeIndexes.get(label)} ${status}" data-type="${escapeMarkup(label)}" title="${status}, score ${score.toFixed(2)}">${escapeMarkup(text.slice(start, end))}</mark>`;
  const { disjoint, overlapping } = partitionOverlapping(mentions);
  const markedSegments = disjoint.map(
    (mention, i) => escapeMarkup(text.slice(disjoint[i - 1]?.end, mention.start)) + renderMark(mention),
  );
  return [
    `<article><h2>${escapeMarkup(id)}</h2>`,
    `<p dir="auto">${markedSegments.join('')}${escapeMarkup(text.slice(disjoint.at(-1)?.end))}</p>`,
    overlapping.length > 0 ? `<p>Overlapping these: ${overlapping.map(renderMark).join(' ')}</p>` : '',
    '</article>\n',
  ].join('');
}

/** Writes a self-contained HTML page with no scripts or external resources. Its type checkboxes work through CSS. */
export function* writeReport(corpus: TypedCorpus, warn: Warn): TextChunks {
  const types = assignHues(corpus.supervision.types).map(({ name, hue }) => ({
    name: name.trim(),
    hue,
    count: 0,
  }));
  const typeIndexes = new Map(types.map(({ name }, i) => [name, i]));
  for (const documentMentions of corpus.mentions)
    for (const { label } of documentMentions) types[typeIndexes.get(label)!].count++;
  const formatCount = (count: number): string => count.toLocaleString('en');
  const typeRules = types.map(({ hue }, i) => {
    const uncheckedSelector = `body:has(#t${i}:not(:checked)) article .t${i}`;
    return `.t${i} { --hue: ${hue}; } ${uncheckedSelector} { padding: 0; border: 0; background: none; } ${uncheckedSelector}::after { content: none; }`;
  });
  const checkboxes = types.map(
    ({ name, count }, i) =>
      `<label><input type="checkbox" id="t${i}" checked> <mark class="t${i}">${escapeMarkup(name)}</mark> ${formatCount(count)}</label>`,
  );
  const legend = Object.entries(STATUS_DESCRIPTIONS).map(
    ([status, description]) => `<mark class="${status}">${description}</mark>`,
  );
  yield `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Typed mentions</title>
<style>${STYLE_SHEET}${typeRules.join('\n')}</style></head>
<body><main><h1>Typed mentions</h1>
<fieldset><legend>Types, with their mentions in all documents (${formatCount(corpus.documents.length)})</legend>${checkboxes.join('')}</fieldset>
<p>${legend.join(' ')}</p>\n`;
  for (const document of iterateTypedDocuments(corpus, warn)) yield renderArticle(document, typeIndexes);
  yield '</main></body></html>\n';
}
