import { Fragment, type ReactElement } from 'react';
import { compareRanges } from '../../../project/corrections.ts';
import type { Doc, Span } from '../../../text/document.ts';
import { formatCount } from '../../ui/format-number.ts';
import { useImports, useImportStore } from './import-store.ts';

const MAX_PREVIEW_CHARACTERS = 5000;
const MAX_FIELD_COUNT = 12;
const MAX_FIELD_LENGTH = 60;

/** Returns the spans within the previewed text, in order. A span that overlaps an earlier one is dropped. */
function selectVisibleSpans({ spans }: Doc): Span[] {
  const visibleSpans: Span[] = [];
  for (const span of spans.filter(({ end }) => end <= MAX_PREVIEW_CHARACTERS).sort(compareRanges))
    if (span.start >= (visibleSpans.at(-1)?.end ?? 0)) visibleSpans.push(span);
  return visibleSpans;
}

function describeFields({ meta, pageStarts }: Doc): string {
  const fields = Object.entries(meta)
    .filter(([name, value]) => value !== null && !name.startsWith('_'))
    .slice(0, MAX_FIELD_COUNT)
    .map(
      ([name, value]) =>
        `${name}: ${(typeof value === 'string' ? value : JSON.stringify(value)).slice(0, MAX_FIELD_LENGTH)}`,
    );
  return [...(pageStarts ? [formatCount(pageStarts.length, 'page')] : []), ...fields].join(' · ');
}

/** Shows one of `documents` at a time, exactly as it was imported, with its imported labels. */
export function DocumentPreview({ documents }: { documents: readonly Doc[] }): ReactElement {
  const imports = useImportStore();
  const previewIndex = useImports((state) => state.previewIndex);
  const index = Math.min(previewIndex, documents.length - 1);
  const document = documents[index];
  const { id, text } = document;
  const spans = selectVisibleSpans(document);
  const fields = describeFields(document);
  const movePreview = (offset: number): void =>
    imports.setPreviewIndex((index + offset + documents.length) % documents.length);
  return (
    <div className="document-preview" role="group" aria-label="Preview">
      <div className="row">
        <strong title={id}>{id}</strong>
        <span className="muted" role="status">
          {(index + 1).toLocaleString('en')} of {documents.length.toLocaleString('en')}
        </span>
        <button className="borderless" aria-label="Preview the one before" onClick={() => movePreview(-1)}>
          ‹
        </button>
        <button className="borderless" aria-label="Preview the one after" onClick={() => movePreview(1)}>
          ›
        </button>
      </div>
      <div key={index} className="preview-text" role="region" aria-label="Text as it was read" tabIndex={0}>
        <p dir="auto">
          {spans.map(({ start, end, label }, i) => (
            <Fragment key={start}>
              {text.slice(spans[i - 1]?.end ?? 0, start)}
              <mark data-type={label}>{text.slice(start, end)}</mark>
            </Fragment>
          ))}
          {text.slice(spans.at(-1)?.end ?? 0, MAX_PREVIEW_CHARACTERS)}
        </p>
        {text.length > MAX_PREVIEW_CHARACTERS && (
          <p className="muted">… and {formatCount(text.length - MAX_PREVIEW_CHARACTERS, 'more character')}</p>
        )}
      </div>
      {fields && (
        <p className="muted preview-fields" title={fields}>
          {fields}
        </p>
      )}
    </div>
  );
}
