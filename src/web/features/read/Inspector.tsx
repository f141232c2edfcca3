import { useState, type ReactElement } from 'react';
import type { SearchHit } from '../../../nlp/pipeline.ts';
import { isSameRange } from '../../../project/corrections.ts';
import {
  markEverywhere,
  markMention,
  removeEverywhere,
  removeMention,
} from '../../../project/mention-edits.ts';
import type { Range } from '../../../text/document.ts';
import { moveBoundary } from '../../../text/text-blocks.ts';
import { useProject, useSession, useTermUsage, useTypeDisplays } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { createDigitShortcuts, useShortcuts, type Shortcuts } from '../../ui/use-shortcuts.ts';
import { Hypotheses } from './Hypotheses.tsx';
import type { Direction } from './navigation.ts';
import { EMPTY_FILTER, useReadStore, type TextSelection } from './read-store.ts';
import { SOURCE_DESCRIPTIONS } from './source-descriptions.ts';
import { useMentions } from './use-mentions.ts';

/** In characters. A longer selection cannot become a term. */
const MAX_TERM_LENGTH = 120;
const BOUNDARY_BUTTONS: [boundary: keyof Range, direction: Direction, label: string][] = [
  ['start', -1, 'Start a word earlier'],
  ['start', 1, 'Start a word later'],
  ['end', -1, 'End a word earlier'],
  ['end', 1, 'End a word later'],
];

/** Whether a correction applies to the selected range only, or to every occurrence of its text. */
type Scope = 'here' | 'everywhere';

interface Props {
  hit: SearchHit;
  selection: TextSelection;
  /** Called after a keyboard shortcut confirms, retypes or removes an existing mention. */
  onAdvance: () => void;
}

/** Shows the prediction for `selection`, with the controls that correct it. */
export function Inspector({ hit, selection, onAdvance }: Props): ReactElement {
  const { documentIndex, cardIndex, start, end } = selection;
  const { projectStore } = useSession();
  const readStore = useReadStore();
  const document = useProject(({ project }) => project.documents[documentIndex]);
  const types = useTypeDisplays();
  const { mentions, predictions } = useMentions(documentIndex, selection.block);
  const mention = mentions.find((candidate) => isSameRange(candidate, selection));
  const findType = (label?: string): TypeDisplay | undefined =>
    types.find(({ name }) => name.toLowerCase() === label?.toLowerCase());
  const mentionType = findType(mention?.label);
  /** The type that accepting the selection assigns. */
  const proposedType = mentionType ?? findType(selection.label);
  const text = document.text.slice(start, Math.min(end, start + MAX_TERM_LENGTH + 1));
  const isTerm = text.length <= MAX_TERM_LENGTH && !/[\n\r]/.test(text);
  const usage = useTermUsage(isTerm ? text : '');
  // The scope "everywhere" applies to one selection only, so that the next one is not changed everywhere by accident.
  const [everywhereSelection, setEverywhereSelection] = useState<TextSelection>();
  const selectedScope: Scope = everywhereSelection === selection ? 'everywhere' : 'here';

  function markSelection({ id }: TypeDisplay, scope: Scope): void {
    projectStore.edit((project) =>
      scope === 'everywhere' && isTerm
        ? markEverywhere(project, document, selection, id, predictions)
        : markMention(project, document, selection, id),
    );
    if (selection.label) readStore.setSelection({ ...selection, label: undefined });
  }

  function removeSelectedMention(scope: Scope): void {
    if (!mentionType) return;
    const applyRemoval = scope === 'everywhere' && isTerm ? removeEverywhere : removeMention;
    projectStore.edit((project) => applyRemoval(project, document, selection, mentionType.id, predictions));
  }

  function moveSelectionBoundary(boundary: keyof Range, direction: Direction): void {
    const newRange = moveBoundary(document.text, selection, boundary, direction);
    if (!newRange) return;
    if (mentionType)
      projectStore.edit((project) => markMention(project, document, newRange, mentionType.id, selection));
    readStore.selectRange(hit, cardIndex, newRange, selection.label);
  }

  function runAndAdvance(action: () => void): void {
    action();
    if (mention) onAdvance();
  }

  const createCorrectionShortcuts = (prefix: string, scope: Scope): Shortcuts => ({
    [`${prefix}a`]: () => proposedType && runAndAdvance(() => markSelection(proposedType, scope)),
    [`${prefix}r`]: () => runAndAdvance(() => removeSelectedMention(scope)),
    ...createDigitShortcuts(types, (type) => runAndAdvance(() => markSelection(type, scope)), prefix),
  });
  useShortcuts({
    ...createCorrectionShortcuts('', selectedScope),
    ...createCorrectionShortcuts('shift+', 'everywhere'),
    'shift+arrowleft': () => moveSelectionBoundary('end', -1),
    'shift+arrowright': () => moveSelectionBoundary('end', 1),
    'mod+shift+arrowleft': () => moveSelectionBoundary('start', -1),
    'mod+shift+arrowright': () => moveSelectionBoundary('start', 1),
  });

  return (
    <section className="card side inspector" aria-label="Mention">
      <div aria-live="polite">
        <h2>
          “<bdi>{text}</bdi>
          {text.length > MAX_TERM_LENGTH && '…'}”
        </h2>
        {mention && proposedType ? (
          <p>
            <TypeTag type={proposedType} />{' '}
            <span className="muted">
              {SOURCE_DESCRIPTIONS[mention.source]}
              {mention.score < 1 && `, score ${mention.score.toFixed(2)}`}
            </span>
          </p>
        ) : (
          <p className="muted">Not marked. Choose its type below.</p>
        )}
      </div>
      {isTerm && (
        <SegmentedControl<Scope>
          label="Where a change applies"
          options={{
            here: 'Here',
            everywhere: `Everywhere${usage.data && !usage.isPending ? ` (${usage.data.count.toLocaleString('en')})` : ''}`,
          }}
          value={selectedScope}
          onChange={(scope) => setEverywhereSelection(scope === 'here' ? undefined : selection)}
        />
      )}
      <div className="row wrap">
        <button
          disabled={!proposedType}
          onClick={() => proposedType && markSelection(proposedType, selectedScope)}
        >
          {proposedType && !mention ? `Mark as ${proposedType.name}` : 'Confirm'}
        </button>
        <button disabled={!mention} onClick={() => removeSelectedMention(selectedScope)}>
          Remove
        </button>
      </div>
      <div className="row boundary-controls" role="group" aria-label="Edges">
        {BOUNDARY_BUTTONS.map(([boundary, direction, label]) => (
          <span key={label}>
            {direction < 0 && <span className="caption">{boundary === 'start' ? 'Start' : 'End'} </span>}
            <button
              className="small"
              aria-label={label}
              title={label}
              onClick={() => moveSelectionBoundary(boundary, direction)}
            >
              {direction < 0 ? '←' : '→'}
            </button>
          </span>
        ))}
      </div>
      <Hypotheses
        selection={selection}
        text={text}
        mentionType={mentionType}
        onPick={(type) => markSelection(type, selectedScope)}
      />
      {isTerm && (
        <button
          className="borderless small"
          onClick={() => readStore.showList({ ...EMPTY_FILTER, isUncertaintyQueue: false, query: text })}
        >
          Find it in all documents
        </button>
      )}
    </section>
  );
}
