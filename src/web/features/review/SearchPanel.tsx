import { useRef, useState, type ReactElement } from 'react';
import type { Completion } from '../../../nlp/pipeline.ts';
import { getTermKey } from '../../../text/term.ts';
import { usePipelineQuery, useTermStatuses, useTypeDisplays } from '../../session/hooks.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { useShortcuts } from '../../ui/use-shortcuts.ts';
import type { PipelineApi } from '../../workers/pipeline-protocol.ts';
import { TermPanel } from './TermPanel.tsx';

const MAX_COMPLETIONS = 18;
const DEBOUNCE_MS = 100;

/** Returns the completions of `query`, and `query` itself even if it is no mined phrase: first if it occurs, otherwise last. */
async function searchTerms(pipeline: PipelineApi, query: string): Promise<Completion[]> {
  const [{ count }, completions] = await Promise.all([
    pipeline.getTermUsage(query),
    pipeline.findCompletions(query, MAX_COMPLETIONS),
  ]);
  const isExactMatch = ({ text }: Completion): boolean => getTermKey(text) === getTermKey(query);
  const exactMatch = { text: completions.find(isExactMatch)?.text ?? query, count };
  const partialMatches = completions.filter((completion) => !isExactMatch(completion));
  return count > 0 ? [exactMatch, ...partialMatches] : [...partialMatches, exactMatch];
}

export function SearchPanel(): ReactElement {
  const [query, setQuery] = useState('');
  const [selectedIndex, setSelectedIndex] = useState(0);
  const inputRef = useRef<HTMLInputElement>(null);
  const types = useTypeDisplays();
  const termStatuses = useTermStatuses();
  const { data: results = [], isPending } = usePipelineQuery(
    ['searchTerms', query],
    getTermKey(query) ? (pipeline) => searchTerms(pipeline, query.trim()) : undefined,
    DEBOUNCE_MS,
  );
  const moveSelection = (offset: number): void =>
    setSelectedIndex(Math.max(0, Math.min(results.length - 1, selectedIndex + offset)));
  useShortcuts({
    arrowdown: () => moveSelection(1),
    arrowup: () => moveSelection(-1),
    '/': () => inputRef.current?.select(),
  });
  return (
    <>
      <section className="card" aria-label="Search" aria-busy={isPending}>
        <h1>Search the corpus</h1>
        <SearchField
          ref={inputRef}
          label="A word or phrase"
          autoFocus
          value={query}
          onChange={(value) => {
            setQuery(value);
            setSelectedIndex(0);
          }}
        />
        <ul className="results">
          {results.map(({ text, count }, i) => {
            const status = termStatuses.get(getTermKey(text));
            const type = types.find(({ id }) => id === status?.typeId);
            return (
              <li key={text}>
                <button aria-current={i === selectedIndex} onClick={() => setSelectedIndex(i)}>
                  <bdi>{text}</bdi>
                  {status?.source === 'rejected' ? (
                    <span className="muted">rejected</span>
                  ) : (
                    type && <TypeTag type={type} />
                  )}
                  <span className="muted count">{count.toLocaleString('en')}</span>
                </button>
              </li>
            );
          })}
        </ul>
        <p className="muted shortcut-hints">
          <kbd>Enter</kbd> go to the results <kbd>↑</kbd>
          <kbd>↓</kbd> select <kbd>1</kbd>–<kbd>9</kbd> add to a type <kbd>/</kbd> search again
        </p>
      </section>
      <TermPanel
        selection={results[selectedIndex] && !isPending ? [{ term: results[selectedIndex].text }] : []}
        placeholder="Type any word or phrase to see it in its contexts and add it to a type."
      />
    </>
  );
}
