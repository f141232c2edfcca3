// Converts positions in the rendered page to character offsets in documents.
import type { Range } from '../../../text/document.ts';

const BLOCK_SELECTOR = '.document-text';

export interface TextPosition {
  cardIndex: number;
  /** A character offset in the card's document. */
  offset: number;
}

/** Returns the start of the first block that is neither above the header nor scrolled out of its container. */
export function findViewportPosition(): TextPosition {
  const headerBottom = Math.max(0, document.querySelector('header')?.getBoundingClientRect().bottom ?? 0);
  const isVisible = (block: HTMLElement): boolean =>
    block.getBoundingClientRect().bottom >
    Math.max(headerBottom, block.closest('.virtualized-text')?.getBoundingClientRect().top ?? 0);
  const block = [...document.querySelectorAll<HTMLElement>(BLOCK_SELECTOR)].find(isVisible);
  return {
    cardIndex: Number(block?.closest<HTMLElement>('[data-card]')?.dataset.card ?? 0),
    offset: Number(block?.dataset.start ?? 0),
  };
}

/** Returns the document offset of the DOM point (`node`, `nodeOffset`). A point outside `block` is at `fallbackOffset` in it. */
function getDocumentOffset(
  block: HTMLElement,
  node: Node,
  nodeOffset: number,
  fallbackOffset: number,
): number {
  const blockStart = Number(block.dataset.start);
  if (!block.contains(node)) return blockStart + fallbackOffset;
  const precedingText = document.createRange();
  precedingText.selectNodeContents(block);
  precedingText.setEnd(node, nodeOffset);
  return blockStart + precedingText.toString().length;
}

/** Returns the part of the browser's text selection that lies in `card`, as offsets in the card's document. */
export function getDomSelectionRange(card: Element): Range | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const domRange = selection.getRangeAt(0);
  const blocks = [...card.querySelectorAll<HTMLElement>(BLOCK_SELECTOR)].filter((block) =>
    domRange.intersectsNode(block),
  );
  const lastBlock = blocks.at(-1);
  return (
    lastBlock && {
      start: getDocumentOffset(blocks[0], domRange.startContainer, domRange.startOffset, 0),
      end: getDocumentOffset(
        lastBlock,
        domRange.endContainer,
        domRange.endOffset,
        lastBlock.textContent.length,
      ),
    }
  );
}
