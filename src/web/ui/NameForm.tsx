import { useState, type ComponentProps, type ReactElement } from 'react';
import { Messages } from './Messages.tsx';

interface Props {
  /** What is being named. It completes the accessible names "Name of …" and "Description of …". */
  subject: string;
  /** The label of the submit button. */
  action: string;
  /** The initial name. If it is empty, the form is cleared after each successful submit. */
  name?: string;
  /** The initial description. */
  description?: string;
  /** Receives the trimmed values. It may return validation errors, which the form displays. */
  onSubmit: (name: string, description: string) => string[] | void;
  /**
   * Makes the form a one-line prompt that takes the focus, has a Cancel button instead of the description field, and
   * can be submitted with an empty or unchanged name.
   */
  onCancel?: () => void;
}

const MAX_PROMPT_LENGTH = 100;

/** Edits a name and an optional description. Changes are reported on submit, not on each keystroke. */
export function NameForm({
  subject,
  action,
  name = '',
  description = '',
  onSubmit,
  onCancel,
}: Props): ReactElement {
  const [draft, setDraft] = useState({ name, description });
  const [errors, setErrors] = useState<string[]>([]);
  const isModified = draft.name.trim() !== name.trim() || draft.description.trim() !== description.trim();
  const nameLabel = `Name of ${subject}`;
  const nameInputProps: ComponentProps<'input'> = {
    'aria-label': nameLabel,
    value: draft.name,
    onChange: ({ target }) => setDraft({ ...draft, name: target.value }),
  };
  return (
    <form
      className={onCancel ? 'row name-prompt' : 'name-form'}
      onSubmit={(event) => {
        event.preventDefault();
        const validationErrors = onSubmit(draft.name.trim(), draft.description.trim()) ?? [];
        setErrors(validationErrors);
        if (validationErrors.length === 0 && !name) setDraft({ name, description });
      }}
    >
      {onCancel ? (
        <>
          <input
            {...nameInputProps}
            className="field"
            placeholder={nameLabel}
            autoFocus
            maxLength={MAX_PROMPT_LENGTH}
            onFocus={({ target }) => target.select()}
          />
          <button className="primary">{action}</button>
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        </>
      ) : (
        <>
          <input
            {...nameInputProps}
            placeholder="Name, such as browser"
            spellCheck={false}
            autoComplete="off"
          />
          <button disabled={!isModified || !draft.name.trim()}>{action}</button>
          <input
            aria-label={`Description of ${subject}`}
            placeholder="Description (optional)"
            value={draft.description}
            spellCheck={false}
            autoComplete="off"
            onChange={({ target }) => setDraft({ ...draft, description: target.value })}
          />
        </>
      )}
      <Messages severity="error" messages={errors} />
    </form>
  );
}
