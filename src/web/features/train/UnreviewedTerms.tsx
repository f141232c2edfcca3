import type { ReactElement } from 'react';
import { addSeeds } from '../../../project/project-edits.ts';
import { useSession } from '../../session/hooks.ts';
import type { Training } from '../../session/pipeline-connection.ts';
import { getTypeDisplays } from '../../session/type-displays.ts';
import { Chip } from '../../ui/Chip.tsx';
import { TermPicker } from '../../ui/TermPicker.tsx';
import { TypeTag } from '../../ui/TypeTag.tsx';

/** For each seen type. A zero-shot type displays all its pseudo-seeds. */
const MAX_DISPLAYED_TERMS = 10;

interface Props {
  training: Training;
  /** Whether the supervision has changed since `training`. */
  isStale: boolean;
}

/** Lists the pseudo-labeled terms of each seen type, and the pseudo-seeds of each zero-shot type. */
export function UnreviewedTerms({ training: { supervision, report }, isStale }: Props): ReactElement {
  const { projectStore } = useSession();
  return (
    <section className="card">
      <h2>Unreviewed terms</h2>
      <p className="muted">
        For a type with seeds, the best of the terms that it was enriched with. For a type with only a name
        (dashed), the terms that the name attracted: accept the right ones as seeds or, if they look wrong,
        reword the name.
      </p>
      <dl className="unreviewed-terms">
        {getTypeDisplays(supervision).map(({ id, name, isZeroShot, hue }) => (
          <div key={id}>
            <dt>
              <TypeTag type={{ name, hue, isZeroShot }} />
            </dt>
            <dd className="chips">
              {isZeroShot ? (
                <TermPicker
                  label={`Terms that "${name}" attracted`}
                  terms={report.unreviewedTerms[id]}
                  disabled={isStale}
                  onAccept={(terms) => projectStore.editTypes((project) => addSeeds(project, id, terms))}
                />
              ) : (
                report.unreviewedTerms[id]
                  .slice(0, MAX_DISPLAYED_TERMS)
                  .map((term) => <Chip key={term} text={term} />)
              )}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
