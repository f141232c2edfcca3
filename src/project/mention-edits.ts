import { isSameRange } from './corrections.ts';
import {
  getDocumentKey,
  overlaps,
  strictlyContains,
  type Doc,
  type Mention,
  type Range,
  type Span,
} from '../text/document.ts';
import type { Answer, Correction, Project } from './project.ts';
import { findTypeByName } from './project-edits.ts';
import { assignTerm, rejectTermForTypes } from './review-edits.ts';

const getTermText = ({ text }: Doc, { start, end }: Range): string =>
  text.slice(start, end).replace(/\s+/g, ' ');

function createCorrection(document: Doc, { start, end }: Range, typeId: string, answer: Answer): Correction {
  return {
    document: getDocumentKey(document),
    start,
    end,
    text: document.text.slice(start, end),
    typeId,
    answer,
  };
}

function replaceCorrections(
  project: Project,
  newCorrection: Correction,
  isReplaced: (correction: Correction) => boolean,
): Project {
  const remainingCorrections = project.corrections.filter(
    (correction) => correction.document !== newCorrection.document || !isReplaced(correction),
  );
  return { ...project, corrections: [...remainingCorrections, newCorrection] };
}

/**
 * Marks `range` as a mention of type `typeId`, replacing the corrections that it overlaps. If the edit only retypes or
 * resizes the marked mention at `previousRange`, the corrections that already overlapped that mention are preserved,
 * because imported labels may overlap.
 */
export function markMention(
  project: Project,
  document: Doc,
  range: Range,
  typeId: string,
  previousRange: Range = range,
): Project {
  const newCorrection = createCorrection(document, range, typeId, 'accept');
  const isMarked = project.corrections.some(
    (correction) =>
      correction.document === newCorrection.document &&
      correction.answer === 'accept' &&
      isSameRange(correction, previousRange),
  );
  return replaceCorrections(
    project,
    newCorrection,
    (correction) =>
      isSameRange(correction, previousRange) ||
      isSameRange(correction, range) ||
      (overlaps(correction, range) && !(isMarked && overlaps(correction, previousRange))),
  );
}

/**
 * Rejects the mention of type `typeId` at `range`. Uncorrected spans of `predicted` that overlap `range` are rejected
 * too, because the removed mention was hiding them.
 */
export function removeMention(
  project: Project,
  document: Doc,
  range: Range,
  typeId: string,
  predicted: readonly Span[] = [],
): Project {
  const rejection = createCorrection(document, range, typeId, 'reject');
  const { corrections } = replaceCorrections(project, rejection, (correction) =>
    isSameRange(correction, range),
  );
  const isCorrected = (span: Span): boolean =>
    corrections.some(
      (correction) => correction.document === rejection.document && isSameRange(correction, span),
    );
  const overlapRejections = predicted.flatMap((span) => {
    const type = findTypeByName(project, span.label);
    return type && overlaps(span, range) && !isCorrected(span)
      ? [createCorrection(document, span, type.id, 'reject')]
      : [];
  });
  return { ...project, corrections: [...corrections, ...overlapRejections] };
}

/** Makes `document` a test document whose gold mentions are exactly `mentions`. */
export function markTestDocument(project: Project, document: Doc, mentions: readonly Span[]): Project {
  const key = getDocumentKey(document);
  const remainingCorrections = project.corrections.filter(
    (correction) => correction.document !== key || correction.answer === 'reject',
  );
  const newCorrections = mentions.flatMap((mention) => {
    const type = findTypeByName(project, mention.label);
    return type ? [createCorrection(document, mention, type.id, 'accept')] : [];
  });
  return {
    ...project,
    corrections: [...remainingCorrections, ...newCorrections],
    testDocumentKeys: [...new Set([...project.testDocumentKeys, key])],
  };
}

/** The corrections of `document` are preserved, and become training examples. */
export function unmarkTestDocument(project: Project, document: Doc): Project {
  return {
    ...project,
    testDocumentKeys: project.testDocumentKeys.filter((key) => key !== getDocumentKey(document)),
  };
}

/**
 * Marks `range`, and assigns its text as a term to `typeId`. Rejects the term of a model prediction that
 * encloses `range`.
 */
export function markEverywhere(
  project: Project,
  document: Doc,
  range: Range,
  typeId: string,
  predicted: readonly Mention[],
): Project {
  const origin = { document: getDocumentKey(document) };
  const enclosingMention = predicted.find(
    (mention) => mention.source === 'model' && strictlyContains(mention, range),
  );
  const type = enclosingMention && findTypeByName(project, enclosingMention.label);
  const updatedProject = type
    ? rejectTermForTypes(project, getTermText(document, enclosingMention), [type.id], origin)
    : project;
  return markMention(
    assignTerm(updatedProject, getTermText(document, range), typeId, origin),
    document,
    range,
    typeId,
  );
}

/**
 * Removes the mention at `range`, and rejects its text for every type. Other spans that the user marked are
 * preserved.
 */
export function removeEverywhere(
  project: Project,
  document: Doc,
  range: Range,
  typeId: string,
  predicted: readonly Span[] = [],
): Project {
  const updatedProject = rejectTermForTypes(
    project,
    getTermText(document, range),
    project.types.map(({ id }) => id),
    { document: getDocumentKey(document) },
  );
  return removeMention(updatedProject, document, range, typeId, predicted);
}
