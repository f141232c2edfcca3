import { useState, type ReactElement } from 'react';
import type { CuratedTerm } from '../../../project/curated-lists.ts';
import { useSession } from '../../session/hooks.ts';
import { formatCount } from '../../ui/format-number.ts';
import { useReviewStore } from './review-store.ts';

const DEFAULT_TERMS_PER_TYPE = 20;
const MAX_TERMS_PER_TYPE = 500;

/** `terms` are those of all types, including the unreviewed terms. */
export function AutoExpandForm({ terms }: { terms: CuratedTerm[] }): ReactElement {
  const { projectStore } = useSession();
  const review = useReviewStore();
  const [countText, setCountText] = useState(String(DEFAULT_TERMS_PER_TYPE));
  const [isExpanding, setIsExpanding] = useState(false);
  const unreviewedCount = terms.filter(({ source }) => source === 'unreviewed').length;

  async function expandTerms(): Promise<void> {
    setIsExpanding(true);
    await review.expandAutomatically(Number(countText));
    setIsExpanding(false);
  }

  return (
    <form
      className="row auto-expand"
      onSubmit={(event) => {
        event.preventDefault();
        void expandTerms();
      }}
    >
      <button disabled={isExpanding || terms.length === unreviewedCount}>
        {isExpanding ? 'Expanding…' : 'Expand automatically'}
      </button>
      <label className="muted">
        <input
          className="field"
          aria-label="Terms for each type"
          type="number"
          min={1}
          max={MAX_TERMS_PER_TYPE}
          required
          value={countText}
          onChange={({ target }) => setCountText(target.value)}
        />{' '}
        each
      </label>
      {unreviewedCount > 0 && (
        <button
          type="button"
          className="borderless"
          onClick={() => projectStore.edit((project) => ({ ...project, unreviewed: [] }))}
        >
          Clear {formatCount(unreviewedCount, 'unreviewed term')}
        </button>
      )}
    </form>
  );
}
