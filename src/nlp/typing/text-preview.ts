import type { Project, Supervision } from '../../project/project.ts';
import { getZeroShotTypeIds } from '../../project/term-lists.ts';
import type { Mention } from '../../text/document.ts';
import { tagNovelText } from './novel-text.ts';
import { createDocument } from './range-predictions.ts';
import type { TaggerCache } from './tagger-cache.ts';
import type { Trainer } from './trainer.ts';

/** The mentions of a text from outside the corpus. */
export interface TextPreview {
  /** Predicted with the seen types only. */
  closed: Mention[];
  /** Predicted with all types. */
  open: Mention[];
  /** The unreviewed terms that each type was trained on, by type id. */
  unreviewedTerms: Record<string, string[]>;
}

export async function previewText(
  taggers: TaggerCache,
  trainer: Trainer,
  settings: Supervision & Pick<Project, 'threshold'>,
  text: string,
): Promise<TextPreview> {
  const zeroShotIds = getZeroShotTypeIds(settings);
  const types = settings.types.filter(({ id }) => !zeroShotIds.has(id));
  const openTagger = await taggers.getPreview(trainer, settings);
  const closedTagger =
    types.length > 0 ? await taggers.getPreview(trainer, { ...settings, types }) : undefined;
  const [closed] = (await closedTagger?.findMentions([createDocument(text)], settings.threshold)) ?? [[]];
  const open = await tagNovelText(openTagger, trainer.context.nameScorer, text, settings.threshold);
  return { closed, open, unreviewedTerms: openTagger.report.unreviewedTerms };
}
