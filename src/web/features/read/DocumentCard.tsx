import { memo, type MouseEvent, type ReactElement } from 'react';
import type { SearchHit } from '../../../nlp/pipeline.ts';
import { isTestDocument } from '../../../project/corrections.ts';
import { getDocumentKey, overlaps } from '../../../text/document.ts';
import { snapToWords } from '../../../text/text-blocks.ts';
import { useProject } from '../../session/hooks.ts';
import { getDomSelectionRange } from './dom-positions.ts';
import { useReadStore } from './read-store.ts';
import { TextBlock } from './TextBlock.tsx';
import { VirtualizedText } from './VirtualizedText.tsx';

interface Props {
  hit: SearchHit;
  /** The index of `hit` on the current page. */
  cardIndex: number;
}

export const DocumentCard = memo(function DocumentCard({ hit, cardIndex }: Props): ReactElement {
  const readStore = useReadStore();
  const document = useProject(({ project }) => project.documents[hit.index]);
  const isInTestSet = useProject(
    ({ project }) => project.testDocumentKeys.length > 0 && isTestDocument(project, getDocumentKey(document)),
  );
  const blocks = readStore.getBlocks(hit);

  /** A range that overlaps exactly one mention takes its label, so that accepting it moves that mention's boundaries. */
  async function handleMouseUp({ currentTarget }: MouseEvent): Promise<void> {
    const draggedRange = getDomSelectionRange(currentTarget);
    const range = draggedRange && snapToWords(document.text, draggedRange);
    if (!range) return;
    const selection = readStore.createSelection(hit, cardIndex, range);
    const mentions = (await readStore.fetchMentions(hit.index, selection.block)) ?? [];
    const overlappingMentions = mentions.filter((mention) => overlaps(mention, range));
    const label = overlappingMentions.length === 1 ? overlappingMentions[0].label : undefined;
    readStore.setSelection({ ...selection, label });
  }

  return (
    <article
      className="card document"
      aria-label={document.id}
      data-card={cardIndex}
      onMouseUp={(event) => void handleMouseUp(event)}
    >
      <div className="row space-between">
        <h2 className="caption">{document.id}</h2>
        {hit.passage ? (
          <button className="borderless small" onClick={() => readStore.openRange(hit.index, hit.match!)}>
            Open
          </button>
        ) : (
          <label
            className="choice caption"
            title="Every mention in it is right. It is then used to measure quality, and not to train."
          >
            <input
              type="checkbox"
              checked={isInTestSet}
              onChange={() => void readStore.toggleTestDocument(hit.index)}
            />
            Complete
          </label>
        )}
      </div>
      {blocks.length > 1 ? (
        <VirtualizedText hit={hit} cardIndex={cardIndex} blocks={blocks} label={`Text of ${document.id}`} />
      ) : (
        <TextBlock hit={hit} cardIndex={cardIndex} block={blocks[0]} />
      )}
    </article>
  );
});
