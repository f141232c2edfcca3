import type { VectorStore } from '../../src/nlp/encoder/vector-store.ts';
import type { Model, Pipeline } from '../../src/nlp/pipeline.ts';
import type { Domain } from '../data.ts';

/** One domain, with a pipeline over its `corpus`, and the `model` and `store` of that pipeline. */
export interface AccuracyExperiment extends Domain {
  pipeline: Pipeline;
  model: Model;
  store: VectorStore;
}
