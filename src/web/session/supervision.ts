// The parts of a project that the pipeline reads. Documents are sent to it only once.
import type { PredictionSettings } from '../../nlp/pipeline.ts';
import type { Project, Supervision } from '../../project/project.ts';
import { validateCorpus, validateTypes } from '../../project/validation.ts';

/** Returns why the pipeline cannot run on a project, as sentences for the user. */
export function validateProject({ documents, types }: Project): string[] {
  return [...validateCorpus(documents), ...validateTypes(types)];
}

/** Returns the supervision that rounds depend on, or undefined while the types are invalid. */
export function getTermSupervision({ types, decisions, groups }: Project): Supervision | undefined {
  return validateTypes(types).length === 0 ? { types, decisions, groups } : undefined;
}

/** Returns all supervision and the threshold, or undefined while the types are invalid. */
export function getPredictionSettings(project: Project): PredictionSettings | undefined {
  const { corrections, testDocumentKeys, threshold } = project;
  const termSupervision = getTermSupervision(project);
  return termSupervision && { ...termSupervision, corrections, testDocumentKeys, threshold };
}

export function isSameTermSupervision(a: Supervision | undefined, b: Supervision): boolean {
  return a?.types === b.types && a.decisions === b.decisions && a.groups === b.groups;
}

export function isSameSupervision(a: Supervision | undefined, b: Supervision): boolean {
  return (
    isSameTermSupervision(a, b) &&
    a?.corrections === b.corrections &&
    a?.testDocumentKeys === b.testDocumentKeys
  );
}
