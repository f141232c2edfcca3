import { useMemo, type ReactElement } from 'react';
import { buildTermLists } from '../../../project/term-lists.ts';
import { useCuratedLists, useProject, useSession, useTypeDisplays } from '../../session/hooks.ts';
import { AutoExpandForm } from './AutoExpandForm.tsx';
import { TermList } from './TermList.tsx';

export function TermListsPanel(): ReactElement {
  const { exporter } = useSession();
  const project = useProject((state) => state.project);
  const lists = useCuratedLists();
  const types = useTypeDisplays();
  const rejectionsByTypeId = useMemo(
    () => new Map(buildTermLists(project).map(({ id, rejected }) => [id, rejected])),
    [project],
  );
  return (
    <section className="card term-lists" aria-label="Your terms">
      <div className="row">
        <h2>Your terms</h2>
        <button
          className="borderless small"
          aria-label="Download .csv"
          onClick={() => void exporter.exportTerms('terms-csv')}
        >
          ↓ .csv
        </button>
        <button
          className="borderless small"
          aria-label="Download .json"
          onClick={() => void exporter.exportTerms('terms-json')}
        >
          ↓ .json
        </button>
      </div>
      <AutoExpandForm terms={lists.flatMap(({ terms }) => terms)} />
      <p className="muted hint">Click a term to rename it, merge it or split off its variants.</p>
      {types.map((type) => (
        <TermList
          key={type.id}
          list={lists.find((list) => list.id === type.id)!}
          type={type}
          rejectedTerms={[...rejectionsByTypeId.get(type.id)!.values()]}
        />
      ))}
    </section>
  );
}
