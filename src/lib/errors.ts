export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const MAX_MESSAGES = 10;

/** Returns the first `MAX_MESSAGES` of `messages`, followed by a line that counts the omitted ones. */
export function truncateMessages(messages: readonly string[]): string[] {
  const omittedCount = messages.length - MAX_MESSAGES;
  return omittedCount > 0 ? [...messages.slice(0, MAX_MESSAGES), `And ${omittedCount} more.`] : [...messages];
}

/** Throws one error that lists `messages`, one per line, unless `messages` is empty. */
export function throwIfErrors(messages: readonly string[]): void {
  if (messages.length > 0) throw new Error(truncateMessages(messages).join('\n'));
}
