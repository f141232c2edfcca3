import type { Range } from '../../text/document.ts';
import { CONFIG } from '../config.ts';

export interface Window {
  /** Indexes of the words in the input sequence. */
  inputRange: Range;
  /** Indexes of the words whose vectors this window provides. The rest of `inputRange` is context. */
  outputRange: Range;
}

/**
 * Covers a sentence with windows of at most `maxTokens` tokens, given the token count of each word. Every word is in
 * exactly one `outputRange`, with up to `contextFraction * maxTokens` tokens of context on each side.
 */
export function splitIntoWindows(tokenCounts: readonly number[], maxTokens: number): Window[] {
  /** Returns the farthest word boundary from `origin` in `direction` that is within `tokenBudget` tokens. */
  function findBoundary(origin: number, direction: 1 | -1, tokenBudget: number): number {
    let boundary = origin;
    for (let i = direction > 0 ? origin : origin - 1; i >= 0 && i < tokenCounts.length; i += direction) {
      if ((tokenBudget -= tokenCounts[i]) < 0) break;
      boundary += direction;
    }
    return boundary;
  }

  const fullRange = { start: 0, end: tokenCounts.length };
  if (findBoundary(0, 1, maxTokens) === fullRange.end)
    return [{ inputRange: fullRange, outputRange: fullRange }];
  const contextTokens = Math.floor(maxTokens * CONFIG.encoder.window.contextFraction);
  const windows: Window[] = [];
  for (let start = 0; start < tokenCounts.length;) {
    const end = Math.max(start + 1, findBoundary(start, 1, maxTokens - 2 * contextTokens));
    windows.push({
      inputRange: { start: findBoundary(start, -1, contextTokens), end: findBoundary(end, 1, contextTokens) },
      outputRange: { start, end },
    });
    start = end;
  }
  return windows;
}
