import type { ReactElement, ReactNode } from 'react';

interface Props {
  label: string;
  /** Accepted file extensions. If undefined, the input selects a directory. */
  extensions?: readonly string[];
  className: string;
  onFiles: (files: File[]) => void;
  children: ReactNode;
}

export function FilePicker({ label, extensions, className, onFiles, children }: Props): ReactElement {
  return (
    <label className={`file-picker ${className}`}>
      <input
        type="file"
        className="visually-hidden"
        multiple
        aria-label={label}
        {...(extensions ? { accept: extensions.join() } : { webkitdirectory: '' })}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Reset the input, so that selecting the same file again, after the user has fixed it, fires another change
          // event.
          target.value = '';
        }}
      />
      {children}
    </label>
  );
}
