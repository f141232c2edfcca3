import { Fragment, useState, type ReactElement } from 'react';
import { addType, renameType, setTypeDescription } from '../../../project/project-edits.ts';
import { getZeroShotTypeIds } from '../../../project/term-lists.ts';
import type { TypeDisplay } from '../../session/type-displays.ts';
import { formatPercent } from '../../ui/format-number.ts';
import { NameForm } from '../../ui/NameForm.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';
import { hasGoldLabels, type PlaygroundCorpus } from './playground-corpus.ts';
import { usePlayground, usePlaygroundStore } from './playground-store.ts';
import { useF1Scores } from './use-f1-scores.ts';

const MAX_DISPLAYED_TERMS = 4;

interface ScoreCellProps {
  /** Undefined if it is not computed, and NaN if the type has no gold mentions. */
  f1?: number;
  /** Whether the score is for the way in which the type is currently predicted. */
  isActive: boolean;
  /** Whether `f1` will be computed. */
  isExpected: boolean;
}

function ScoreCell({ f1, isActive, isExpected }: ScoreCellProps): ReactElement {
  if (f1 === undefined || Number.isNaN(f1))
    return <td className="muted">{f1 === undefined && isExpected ? '…' : '–'}</td>;
  return <td className={isActive ? 'active-score' : 'muted'}>{formatPercent(f1)}</td>;
}

interface Props {
  corpus: PlaygroundCorpus;
  /** The draft's types, in order. A type whose seeds are hidden is zero-shot. */
  typeDisplays: TypeDisplay[];
  /** By type id. For a zero-shot type, these are its pseudo-seeds. */
  unreviewedTerms: Record<string, string[]>;
}

export function TypeScores({ corpus, typeDisplays, unreviewedTerms }: Props): ReactElement {
  const playgroundStore = usePlaygroundStore();
  const draft = usePlayground((state) => state.draft);
  const { types } = draft;
  const scores = useF1Scores(corpus, draft);
  const typeIdsWithoutExamples = getZeroShotTypeIds({ ...corpus.settings, types });
  const [expandedTypeId, setExpandedTypeId] = useState<string>();
  const hasScores = hasGoldLabels(corpus);

  function addZeroShotType(name: string, description: string): string[] {
    const id = crypto.randomUUID();
    return playgroundStore.editTypes((project) =>
      setTypeDescription(addType(project, id, name), id, description),
    );
  }

  return (
    <section className="card" aria-label="Types">
      <h2>Add a type by its name</h2>
      <NameForm subject="a new type" action="Add" onSubmit={addZeroShotType} />
      <table className="numeric-table" aria-label="Types and scores">
        <thead>
          <tr>
            {['Type', 'Use seeds', ...(hasScores ? ['F1 with seeds', 'F1 by name'] : [])].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {typeDisplays.map((typeDisplay, i) => {
            const { id, name, isZeroShot } = typeDisplay;
            const terms = (isZeroShot ? (unreviewedTerms[id] ?? []) : types[i].seeds)
              .slice(0, MAX_DISPLAYED_TERMS)
              .join(', ');
            return (
              <Fragment key={id}>
                <tr>
                  <th scope="row">
                    <TypeTag type={typeDisplay} />{' '}
                    {isZeroShot && (
                      <button
                        className="disclosure"
                        aria-label={`Name only: reword ${name}`}
                        aria-expanded={expandedTypeId === id}
                        onClick={() => setExpandedTypeId(expandedTypeId === id ? undefined : id)}
                      >
                        name only
                      </button>
                    )}
                    <p className="caption" title={terms}>
                      {isZeroShot && terms ? `Attracts ${terms}` : terms}&nbsp;
                    </p>
                  </th>
                  <td>
                    {!typeIdsWithoutExamples.has(id) && (
                      <input
                        type="checkbox"
                        aria-label={`Use the seeds of ${name}`}
                        checked={!isZeroShot}
                        onChange={() => playgroundStore.setSeedsHidden(id, !isZeroShot)}
                      />
                    )}
                  </td>
                  {hasScores && (
                    <ScoreCell
                      f1={scores.seeded.get(id)}
                      isActive={!isZeroShot}
                      isExpected={!typeIdsWithoutExamples.has(id)}
                    />
                  )}
                  {hasScores && (
                    <ScoreCell
                      f1={scores.zeroShot.get(id)}
                      isActive={isZeroShot}
                      isExpected={isZeroShot || corpus.goldSpans !== undefined}
                    />
                  )}
                </tr>
                {isZeroShot && expandedTypeId === id && (
                  <tr>
                    <td colSpan={4}>
                      <NameForm
                        key={`${name}\n${types[i].description}`}
                        subject={name}
                        action="Apply"
                        name={name}
                        description={types[i].description}
                        onSubmit={(newName, newDescription) =>
                          playgroundStore.editTypes((project) =>
                            setTypeDescription(renameType(project, id, newName), id, newDescription),
                          )
                        }
                      />
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      <p className="muted hint">
        {!hasScores
          ? 'Mark some documents complete under Read to see scores here.'
          : `F1 of finding and typing, against ${corpus.goldSpans ? 'the model-labelled answers for the sample’s 300 model-written reports' : 'your test documents'}. By name: with only that type’s seeds hidden.`}
      </p>
    </section>
  );
}
