import { useState, type ReactElement, type SubmitEvent } from 'react';
import { addPatterns, removePattern } from '../../../project/project-edits.ts';
import type { EntityType } from '../../../project/project.ts';
import { PATTERN_PRESETS, validatePattern } from '../../../text/patterns.ts';
import { usePipelineQuery, useSession } from '../../session/hooks.ts';
import { Chip } from '../../ui/Chip.tsx';
import { ContextLine } from '../../ui/ContextLine.tsx';
import { formatCount, formatPercent } from '../../ui/format-number.ts';
import { Messages } from '../../ui/Messages.tsx';

const PREVIEW_DEBOUNCE_MS = 200;

function MatchPreview({ pattern }: { pattern: string }): ReactElement {
  const { data, isPending } = usePipelineQuery(
    ['patternPreview', pattern],
    (pipeline) => pipeline.previewPattern(pattern),
    PREVIEW_DEBOUNCE_MS,
  );
  if (!data)
    return (
      <p className="muted">
        {isPending ? 'Searching the documents…' : 'Add documents to see what it matches.'}
      </p>
    );
  const { count, distinctCount, searchedFraction, matches } = data;
  return (
    <div role="group" aria-label="Matches" aria-busy={isPending}>
      <p className="muted" role="status">
        {count > 0
          ? `${formatCount(count, 'mention')} of ${formatCount(distinctCount, 'term')}`
          : 'No whole word or phrase matches'}
        {searchedFraction < 1 && ` in the ${formatPercent(searchedFraction)} of the text that was searched`}.
      </p>
      <ul className="matches">
        {matches.map((match) => (
          <li key={match.text}>
            <span className="muted">{match.count}×</span> <ContextLine {...match.context} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function PatternEditor({ type: { id, patterns = [] } }: { type: EntityType }): ReactElement {
  const { projectStore } = useSession();
  const [draft, setDraft] = useState('');
  const error = draft ? validatePattern(draft) : undefined;

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    projectStore.edit((project) => addPatterns(project, id, [draft]));
    setDraft('');
  }

  return (
    <form className="pattern-editor" onSubmit={handleSubmit}>
      {patterns.length > 0 && (
        <div className="chips">
          {patterns.map((pattern) => (
            <Chip
              key={pattern}
              className="pattern"
              text={pattern}
              isPicked={pattern === draft}
              onPick={() => setDraft(pattern === draft ? '' : pattern)}
              onRemove={() => projectStore.edit((project) => removePattern(project, id, pattern))}
            />
          ))}
        </div>
      )}
      <div className="row wrap">
        <input
          className="field pattern"
          aria-label="Pattern"
          placeholder="Regular expression"
          value={draft}
          spellCheck={false}
          autoComplete="off"
          onChange={({ target }) => setDraft(target.value)}
        />
        <select
          className="field"
          aria-label="Ready-made patterns"
          value={Object.values(PATTERN_PRESETS).includes(draft) ? draft : ''}
          onChange={({ target }) => setDraft(target.value)}
        >
          <option value="">Ready-made…</option>
          {Object.entries(PATTERN_PRESETS).map(([title, pattern]) => (
            <option key={title} value={pattern}>
              {title}
            </option>
          ))}
        </select>
        <button disabled={!draft.trim() || error !== undefined || patterns.includes(draft)}>
          Add pattern
        </button>
      </div>
      <Messages severity="error" messages={error ? [error] : []} />
      {draft.trim() && !error && <MatchPreview pattern={draft} />}
    </form>
  );
}
