import { readFileSync } from 'node:fs';
import { openEncoder } from '../cli/models/models.ts';
import { loadWeights, Pipeline } from './pipeline.ts';
import { trainTagger } from './typing/tagger-cache.ts';

export const createDocument = (text, spans = []) => ({ id: text.slice(0, 80), text, meta: {}, spans });
export const createType = (name, seeds = [], description = '') => ({ id: name, name, description, seeds });

export const formatMentions = (text, mentions) =>
  mentions.map(({ start, end, label }) => `${text.slice(start, end)}: ${label}`);

export const readSampleLines = (fileName) =>
  readFileSync(`public/sample/${fileName}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const SAMPLE_DOCUMENTS = readSampleLines('issues.jsonl').map(({ id, text }) => ({
  id,
  text,
  meta: {},
  spans: [],
}));

export const SAMPLE_SUPERVISION = {
  types: JSON.parse(readFileSync('public/sample/types.json', 'utf8')).map(({ name, seeds }) =>
    createType(name, seeds),
  ),
  decisions: [],
};

export async function loadModel(name = 'fast', weightsName = name) {
  return { encoder: await openEncoder(name), weights: await loadWeights(weightsName) };
}

/** Returns a pipeline, and a `train` function that returns the tagger itself, which the pipeline does not expose. */
export function createTestPipeline(options) {
  const pipeline = new Pipeline(options);
  const train = async (supervision, task = {}) =>
    trainTagger(await pipeline.preparation.getTrainer(task), options.documents, supervision, task);
  return { pipeline, train };
}
