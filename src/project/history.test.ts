import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { pushHistory, EMPTY_HISTORY, redoEdit, undoEdit, type Timeline } from './history.ts';

it('undoes and redoes through the same states as a list with a cursor', () => {
  const actions = fc.array(fc.constantFrom('edit', 'type', 'undo', 'redo'), { maxLength: 60 });
  const property = fc.property(actions, (steps) => {
    let timeline: Timeline<{ version: number }> = { project: { version: -1 }, history: EMPTY_HISTORY };
    let [versions, cursor] = [[-1], 0];
    let isTyping = false;
    steps.forEach((step, i) => {
      if (step === 'undo' || step === 'redo') {
        const nextTimeline = step === 'undo' ? undoEdit(timeline) : redoEdit(timeline);
        cursor = Math.max(0, Math.min(versions.length - 1, cursor + (step === 'undo' ? -1 : 1)));
        if (nextTimeline) [timeline, isTyping] = [nextTimeline, false];
      } else {
        if (!(isTyping && step === 'type')) cursor++;
        versions = [...versions.slice(0, cursor), i + 1];
        isTyping = step === 'type';
        timeline = pushHistory(timeline, { version: i + 1 }, isTyping ? 'field' : undefined);
      }
      expect(timeline.project.version).toBe(versions[cursor]);
    });
  });
  fc.assert(property, { seed: 1 });
});
