import { applyCorrections } from '../../../project/corrections.ts';
import type { Project } from '../../../project/project.ts';
import { filterByThreshold, type Mention, type Range } from '../../../text/document.ts';

/** Applies the threshold and the corrections of `project` to the `predictions` for `block`, by default the whole document. */
export function getVisibleMentions(
  project: Project,
  documentIndex: number,
  predictions: readonly Mention[],
  block?: Range,
): Mention[] {
  return applyCorrections(
    project,
    project.documents[documentIndex],
    filterByThreshold(predictions, project.threshold),
    block,
  );
}
