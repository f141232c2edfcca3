import type { Warn } from './typed-corpus.ts';

const MAX_LISTED_SUBJECTS = 3;

interface WarningCollector {
  warn: Warn;
  getMessages: () => string[];
}

/**
 * Creates a collector that summarizes the calls to `warn` as one line per distinct message, with the call count and the
 * first `MAX_LISTED_SUBJECTS` subjects.
 */
export function createWarningCollector(): WarningCollector {
  const subjectsByMessage = new Map<string, string[]>();
  return {
    warn: (message, subject) => void subjectsByMessage.getOrInsertComputed(message, () => []).push(subject),
    getMessages: () =>
      [...subjectsByMessage].map(([message, subjects]) => {
        const distinctSubjects = [...new Set(subjects)];
        const quotedSubjects = distinctSubjects
          .slice(0, MAX_LISTED_SUBJECTS)
          .map((subject) => `"${subject}"`);
        const suffix =
          distinctSubjects.length > MAX_LISTED_SUBJECTS
            ? ` and ${distinctSubjects.length - MAX_LISTED_SUBJECTS} more`
            : '';
        return `${message} (${subjects.length.toLocaleString('en')}): ${quotedSubjects.join(', ')}${suffix}.`;
      }),
  };
}
