import type { ReactElement } from 'react';
import { usePipelineQuery, usePipelineState, useTypeDisplays } from '../../session/hooks.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { formatPercent } from '../../ui/format-number.ts';
import { getTypeColorStyle } from '../../ui/type-color.ts';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { getIdentityKey } from '../../ui/use-debounced-query.ts';
import { DIGIT_SHORTCUT_COUNT, useTypeFocusShortcut } from '../../ui/use-shortcuts.ts';
import type { TextSelection } from './read-store.ts';

interface Props {
  selection: TextSelection;
  text: string;
  /** The current type of `selection`, if it is a mention. */
  mentionType?: TypeDisplay;
  onPick: (type: TypeDisplay) => void;
}

/**
 * Shows each type's probability, given that `selection` is a mention. The types are not sorted by probability, so that
 * their digit shortcuts are stable.
 */
export function Hypotheses({ selection, text, mentionType, onPick }: Props): ReactElement {
  const { documentIndex, start, end } = selection;
  const types = useTypeDisplays();
  const listRef = useTypeFocusShortcut<HTMLUListElement>();
  const training = usePipelineState((state) => state.training);
  const { data: probabilities, isPending } = usePipelineQuery(
    ['typeProbabilities', documentIndex, start, end, getIdentityKey(training)],
    training && ((pipeline) => pipeline.predictTypes(documentIndex, { start, end })),
  );
  return (
    <div role="group" aria-label="Hypotheses" aria-busy={isPending}>
      <p className="caption">
        In this context, “<bdi>{text}</bdi>” is referring to
      </p>
      <ul ref={listRef} className="hypotheses">
        {types.map((type, i) => {
          const probability = probabilities?.find(({ label }) => label === type.name)?.probability;
          return (
            <li key={type.id} style={getTypeColorStyle(type)}>
              <button aria-pressed={type === mentionType} onClick={() => onPick(type)}>
                <kbd aria-hidden data-key={i < DIGIT_SHORTCUT_COUNT ? i + 1 : undefined}>
                  {i < DIGIT_SHORTCUT_COUNT ? i + 1 : ''}
                </kbd>
                <span>
                  <TypeTag type={type} />
                </span>
                <span className="bar">
                  <span style={{ width: formatPercent(probability ?? 0) }} />
                </span>
                <span>{probability !== undefined && formatPercent(probability)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
