// Tagger format 1. It is released: the keys below, and their order, must not change. The order of the keys
// also determines the order of the vectors in the file. tagger-mapping.ts converts to and from the in-memory
// types.
import { z } from 'zod';
import { getSpanDimensions } from '../../nlp/spans/mention-features.ts';
import { isModelChoice, type ModelChoice } from '../../project/model.ts';
import { MIN_SCORE } from '../../text/document.ts';

/** The vectors that follow the JSON header. Offsets and lengths count 32-bit floats. */
export interface VectorTable {
  /** Returns the offset of `vector`, and appends it if the table does not contain that array object. */
  getOffset: (vector: Float32Array) => number;
  /** Returns a view into the table, or undefined if `offset + length` exceeds the table's length. */
  getVector: (offset: number, length: number) => Float32Array | undefined;
}

export interface ListedTermRecord {
  key: string;
  text: string;
  source: 'seed' | 'accepted';
  variants: string[];
}

export interface TermListRecord {
  id: string;
  name: string;
  description: string;
  patterns: string[];
  terms: ListedTermRecord[];
  rejected: [key: string, text: string][];
  votes: [key: string, netCorrectionCount: number][];
}

export interface TermRecord {
  key: string;
  text: string;
  count: number;
  spread: number;
  vector: Float32Array;
  cut: number;
  whole: number;
}

export interface MemberRecord {
  term: TermRecord;
  mentions: Float32Array[];
  otherSense?: Float32Array;
}

export interface HypothesisRecord {
  anchor: Float32Array;
  weights: Float32Array;
  bias: number;
}

export interface TypeRecord {
  list: TermListRecord;
  members: MemberRecord[];
  standIns: TermRecord[];
  prototype: { centre: Float32Array; direction: Float32Array; coherence: number };
  name: Float32Array;
  typing: HypothesisRecord;
  finding: HypothesisRecord;
  rate: number;
  approval?: Float32Array;
  backgroundFit: number;
}

/** The JSON header, with each `[offset, length]` reference resolved to its vector. */
export interface TaggerRecord {
  model: ModelChoice;
  encoder: string;
  dimensions: number;
  threshold: number;
  groups: readonly (readonly string[])[];
  types: TypeRecord[];
  scaler: { centre: Float32Array; gain: Float32Array };
  join: Float32Array;
  leastLikeness: number;
  finder: { listed: Record<string, number>; unlisted: Record<string, number> };
  phrases: TermRecord[];
}

/** Requires a schema for every field of `T`, including the optional ones. */
type FieldSchemas<T> = { [K in keyof Required<T>]: z.ZodType<T[K]> };

const stringSchema = z.string();
const numberSchema = z.number();
const countSchema = z.int().nonnegative();
const featureWeightsSchema = z.record(stringSchema, numberSchema);

const listedTermSchema = z.object({
  key: stringSchema,
  text: stringSchema,
  source: z.enum(['seed', 'accepted']),
  variants: z.array(stringSchema),
} satisfies FieldSchemas<ListedTermRecord>);

const termListSchema = z.object({
  id: stringSchema,
  name: stringSchema,
  description: stringSchema,
  patterns: z.array(stringSchema),
  terms: z.array(listedTermSchema),
  rejected: z.array(z.tuple([stringSchema, stringSchema])),
  votes: z.array(z.tuple([stringSchema, numberSchema])),
} satisfies FieldSchemas<TermListRecord>);

/**
 * Returns the schema that both reads a header (`parse`) and writes one (`encode`), so that the two cannot
 * diverge. `dimensions` is the length of the encoder's word vectors.
 */
export function createTaggerSchema(table: VectorTable, dimensions: number): z.ZodType<TaggerRecord> {
  const vectorSchema = z.codec(
    z.tuple([countSchema, countSchema]),
    z.custom<Float32Array>((value) => value instanceof Float32Array, 'the file is cut short'),
    {
      decode: ([offset, length]) => table.getVector(offset, length)!,
      encode: (vector) => [table.getOffset(vector), vector.length] as [number, number],
    },
  );
  const createSizedVectorSchema = (expectedLength: number): typeof vectorSchema =>
    vectorSchema.refine(({ length }) => length === expectedLength, 'a vector has the wrong length');
  const wordVectorSchema = createSizedVectorSchema(dimensions);
  const mentionVectorSchema = createSizedVectorSchema(getSpanDimensions(dimensions));
  const termSchema = z.object({
    key: stringSchema,
    text: stringSchema,
    count: countSchema,
    spread: countSchema,
    vector: mentionVectorSchema,
    cut: numberSchema,
    whole: numberSchema,
  } satisfies FieldSchemas<TermRecord>);
  const memberSchema = z.object({
    term: termSchema,
    mentions: z.array(mentionVectorSchema),
    otherSense: mentionVectorSchema.optional(),
  } satisfies FieldSchemas<MemberRecord>);
  const hypothesisSchema = z.object({
    anchor: mentionVectorSchema,
    weights: mentionVectorSchema,
    bias: numberSchema,
  } satisfies FieldSchemas<HypothesisRecord>);
  const typeSchema = z.object({
    list: termListSchema,
    members: z.array(memberSchema),
    standIns: z.array(termSchema),
    prototype: z.object({
      centre: mentionVectorSchema,
      direction: mentionVectorSchema,
      coherence: numberSchema,
    } satisfies FieldSchemas<TypeRecord['prototype']>),
    name: mentionVectorSchema,
    typing: hypothesisSchema,
    finding: hypothesisSchema,
    rate: numberSchema,
    approval: mentionVectorSchema.optional(),
    backgroundFit: numberSchema,
  } satisfies FieldSchemas<TypeRecord>);
  return z.object({
    model: z.custom<ModelChoice>(isModelChoice, 'it is not the name of a model'),
    encoder: stringSchema,
    dimensions: countSchema,
    threshold: numberSchema.min(MIN_SCORE).max(1),
    groups: z.array(z.array(stringSchema)),
    types: z.array(typeSchema).min(1),
    scaler: z.object({
      centre: wordVectorSchema,
      gain: wordVectorSchema,
    } satisfies FieldSchemas<TaggerRecord['scaler']>),
    join: vectorSchema,
    leastLikeness: numberSchema,
    finder: z.object({
      listed: featureWeightsSchema,
      unlisted: featureWeightsSchema,
    } satisfies FieldSchemas<TaggerRecord['finder']>),
    phrases: z.array(termSchema),
  } satisfies FieldSchemas<TaggerRecord>);
}
