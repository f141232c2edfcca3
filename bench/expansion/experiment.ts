import type { VectorStore } from '../../src/nlp/encoder/vector-store.ts';
import { Pipeline, type Model } from '../../src/nlp/pipeline.ts';
import type { TrainingContext } from '../../src/nlp/typing/training-context.ts';
import type { EntityType } from '../../src/project/project.ts';
import { createVariantIndex, type VariantIndex } from '../../src/project/variants.ts';
import type { Doc } from '../../src/text/document.ts';
import { collectLabeledTerms, type LabeledTerm } from '../../training/sets/term-labels.ts';
import { extractLabeledSentences, readDomain } from '../data.ts';

/** One domain, with a prepared pipeline whose corpus is the text of the `dev` split. */
export interface ExpansionExperiment {
  seenTypes: EntityType[];
  pipeline: Pipeline;
  context: TrainingContext;
  variantIndex: VariantIndex;
  /** The labeled terms of the `dev` split. */
  goldTerms: LabeledTerm[];
  /** The documents of the selected split, on which F1 is measured. */
  goldDocuments: Doc[];
}

export async function createExperiment(
  dataDirectory: string,
  domainName: string,
  split: string,
  model: Model,
  store: VectorStore,
): Promise<ExpansionExperiment> {
  const { seenTypes, goldDocuments: devDocuments } = await readDomain(dataDirectory, domainName, 'dev');
  const pipeline = new Pipeline({ documents: devDocuments, model, store });
  const { context } = await pipeline.preparation.getTrainer();
  return {
    seenTypes,
    pipeline,
    context,
    variantIndex: createVariantIndex(context.termIndex.groups),
    goldTerms: collectLabeledTerms(extractLabeledSentences(devDocuments)),
    goldDocuments:
      split === 'dev' ? devDocuments : (await readDomain(dataDirectory, domainName, split)).goldDocuments,
  };
}
