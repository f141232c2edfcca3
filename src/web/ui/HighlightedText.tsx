import { Fragment, type ReactElement, type ReactNode } from 'react';
import { splitAtRangeBoundaries, type TextRange } from './text-segments.ts';
import { getTypeColorStyle, type TypeAppearance } from './type-color.ts';

export interface Highlight extends TextRange {
  /** Undefined for a highlight that is not a mention, such as a selection or a search match. */
  type?: TypeAppearance;
  className?: string;
  hint?: string;
  isCurrent?: boolean;
}

interface Props<H> {
  text: string;
  /** The range of `text` to render. All offsets are relative to the start of `text`. */
  range?: TextRange;
  /** Highlights may overlap. */
  highlights: readonly H[];
  onPick?: (highlight: H) => void;
}

/**
 * Type labels are CSS generated content, so the element's text content, and any copied text, equals the document text.
 */
export function HighlightedText<H extends Highlight>({
  text,
  range = { start: 0, end: text.length },
  highlights,
  onPick,
}: Props<H>): ReactElement {
  function wrapInHighlight(content: ReactNode, highlight: H, segmentEnd: number): ReactElement {
    const { type, end, className = '', hint, isCurrent } = highlight;
    if (!type)
      return (
        <span className={className} aria-current={isCurrent}>
          {content}
        </span>
      );
    return (
      <mark
        className={`${className} ${type.isZeroShot ? 'zero-shot' : ''}`}
        style={getTypeColorStyle(type)}
        data-type={end === segmentEnd ? type.name : undefined}
        title={hint}
        aria-current={isCurrent || undefined}
        onClick={
          onPick &&
          ((event) => {
            event.stopPropagation();
            // Ignore the click event that ends a drag selection.
            if (getSelection()?.isCollapsed !== false) onPick(highlight);
          })
        }
      >
        {content}
      </mark>
    );
  }
  return (
    <p className="document-text" data-start={range.start}>
      {splitAtRangeBoundaries(range, highlights).map(({ start, end, coveringRanges }) => (
        <Fragment key={start}>
          {coveringRanges.reduceRight<ReactNode>(
            (content, highlight) => wrapInHighlight(content, highlight, end),
            text.slice(start, end),
          )}
        </Fragment>
      ))}
    </p>
  );
}
