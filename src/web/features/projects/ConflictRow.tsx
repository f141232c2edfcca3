import { useId, type ReactElement } from 'react';
import type { MergeChange } from '../../../project/merge.ts';
import { parseDocumentId } from '../../../text/document.ts';

interface Props {
  conflict: MergeChange;
  typeNamesById: ReadonlyMap<string, string>;
  /** Whether the incoming side, `conflict.theirs`, is selected. */
  isAccepted: boolean;
  onChange: (isAccepted: boolean) => void;
}

function ConflictSubject({ conflict }: Pick<Props, 'conflict'>): ReactElement {
  if (conflict.kind === 'term') return <bdi>{conflict.theirs[0].term}</bdi>;
  if (conflict.kind === 'group')
    return (
      <>
        Variants of <bdi>{conflict.theirs[0][0]}</bdi>
      </>
    );
  const { before, mention, after } = conflict.context;
  return (
    <>
      <div className="muted">{parseDocumentId(conflict.theirs[0].document)}</div>
      <div dir="auto">
        <span className="muted">{before}</span>
        {mention}
        <span className="muted">{after}</span>
      </div>
    </>
  );
}

function describeSide(
  conflict: MergeChange,
  side: 'mine' | 'theirs',
  typeNamesById: Props['typeNamesById'],
): string[] {
  if (conflict.kind === 'group')
    return conflict[side].map((group) => (group.length > 1 ? group.join(', ') : `${group[0]} alone`));
  if (conflict.kind === 'mention')
    return conflict[side].map(
      ({ text, typeId, answer }) =>
        `“${text}” is ${answer === 'accept' ? '' : 'not '}${typeNamesById.get(typeId)}`,
    );
  return conflict[side].map(
    ({ typeId, answer, isSeed }) =>
      `${isSeed ? 'Seed of' : answer === 'accept' ? 'Accepted for' : 'Rejected for'} ${typeNamesById.get(typeId)}`,
  );
}

export function ConflictRow({ conflict, typeNamesById, isAccepted, onChange }: Props): ReactElement {
  const radioGroupName = useId();
  return (
    <tr>
      <th scope="row">
        <ConflictSubject conflict={conflict} />
      </th>
      {(['mine', 'theirs'] as const).map((side) => (
        <td key={side}>
          <label className="choice">
            <input
              type="radio"
              name={radioGroupName}
              checked={isAccepted === (side === 'theirs')}
              onChange={() => onChange(side === 'theirs')}
            />
            {describeSide(conflict, side, typeNamesById).join('; ')}
          </label>
        </td>
      ))}
    </tr>
  );
}
