import { useRef, type ReactElement } from 'react';
import { useTypeDisplays } from '../../session/hooks.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import { EMPTY_FILTER, useRead, useReadStore, type Confidence } from './read-store.ts';

const CONFIDENCE_LABELS: Record<Confidence, string> = {
  any: 'Any confidence',
  low: 'Low: up to 0.4',
  medium: 'Medium: 0.4 to 0.7',
  high: 'High: from 0.7',
};

export function Filters(): ReactElement {
  const readStore = useReadStore();
  const { query, typeId, term, confidence, isUncertaintyQueue } = useRead((state) => state);
  const types = useTypeDisplays();
  const queryFieldRef = useRef<HTMLInputElement>(null);
  useShortcuts({
    '/': () => queryFieldRef.current?.select(),
    q: () => readStore.showList({ isUncertaintyQueue: !isUncertaintyQueue }),
  });
  return (
    <div className="filters" role="search">
      <SegmentedControl
        label="What to list"
        options={{ documents: 'Documents', queue: 'Least certain' }}
        value={isUncertaintyQueue ? 'queue' : 'documents'}
        onChange={(mode) => readStore.showList({ isUncertaintyQueue: mode === 'queue' })}
      />
      <SearchField
        ref={queryFieldRef}
        label="Search the text"
        value={query}
        onChange={(value) => readStore.showList({ query: value })}
      />
      <SearchField
        label="Mentions of a term"
        value={term}
        onChange={(value) => readStore.showList({ term: value })}
      />
      <select
        className="field"
        aria-label="Mentions of a type"
        value={typeId}
        onChange={({ target }) => readStore.showList({ typeId: target.value })}
      >
        <option value="">Any type</option>
        {types.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select
        className="field"
        aria-label="Confidence"
        value={confidence}
        onChange={({ target }) => readStore.showList({ confidence: target.value as Confidence })}
      >
        {Object.entries(CONFIDENCE_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {(query || typeId || term || confidence !== 'any') && (
        <button className="borderless small" onClick={() => readStore.showList(EMPTY_FILTER)}>
          Clear the filters
        </button>
      )}
    </div>
  );
}
