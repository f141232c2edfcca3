// Converts between the in-memory types and the records of tagger format 1, field by field, so that renaming
// an in-memory field cannot change the file. Vectors are passed by reference: the file stores a shared array
// once.
import type { TermFeatures } from '../../nlp/spans/features.ts';
import type { Scaler } from '../../nlp/spans/mention-features.ts';
import type { Hypothesis } from '../../nlp/typing/head.ts';
import type { PortableTagger } from '../../nlp/typing/portable-tagger.ts';
import type { Prototype } from '../../nlp/typing/prototype.ts';
import type { Member } from '../../nlp/typing/senses.ts';
import type { LearnedType } from '../../nlp/typing/type-classifier.ts';
import type { ListedTerm, TermList } from '../../project/term-lists.ts';
import type {
  HypothesisRecord,
  ListedTermRecord,
  MemberRecord,
  TaggerRecord,
  TermListRecord,
  TermRecord,
  TypeRecord,
} from './tagger-schema.ts';

/**
 * `T` with its optional fields required too. A field that is added to `T` fails to compile until it is
 * mapped.
 */
type AllFields<T> = { [K in keyof Required<T>]: T[K] };

function encodeListedTerm(term: ListedTerm): AllFields<ListedTermRecord> {
  return { key: term.key, text: term.text, source: term.source, variants: term.variants };
}

function decodeListedTerm(record: ListedTermRecord): AllFields<ListedTerm> {
  return { key: record.key, text: record.text, source: record.source, variants: record.variants };
}

function encodeTermList(list: TermList): AllFields<TermListRecord> {
  return {
    id: list.id,
    name: list.name,
    description: list.description,
    patterns: list.patterns,
    terms: list.terms.map(encodeListedTerm),
    rejected: Array.from(list.rejected),
    votes: Array.from(list.correctionCounts),
  };
}

function decodeTermList(record: TermListRecord): AllFields<TermList> {
  return {
    id: record.id,
    name: record.name,
    description: record.description,
    patterns: record.patterns,
    terms: record.terms.map(decodeListedTerm),
    rejected: new Map(record.rejected),
    correctionCounts: new Map(record.votes),
  };
}

function encodeTerm(term: TermFeatures): AllFields<TermRecord> {
  return {
    key: term.key,
    text: term.text,
    count: term.count,
    spread: term.dedupedCount,
    vector: term.vector,
    cut: term.boundarySimilarity,
    whole: term.phraseQuality,
  };
}

function decodeTerm(record: TermRecord): AllFields<TermFeatures> {
  return {
    key: record.key,
    text: record.text,
    count: record.count,
    dedupedCount: record.spread,
    vector: record.vector,
    boundarySimilarity: record.cut,
    phraseQuality: record.whole,
  };
}

function encodeMember(member: Member): AllFields<MemberRecord> {
  return {
    term: encodeTerm(member.term),
    mentions: member.mentionVectors,
    otherSense: member.otherSenseVector,
  };
}

function decodeMember(record: MemberRecord): AllFields<Member> {
  return {
    term: decodeTerm(record.term),
    mentionVectors: record.mentions,
    otherSenseVector: record.otherSense,
  };
}

function encodePrototype(prototype: Prototype): AllFields<TypeRecord['prototype']> {
  return { centre: prototype.centroid, direction: prototype.direction, coherence: prototype.coherence };
}

function decodePrototype(record: TypeRecord['prototype']): AllFields<Prototype> {
  return { centroid: record.centre, direction: record.direction, coherence: record.coherence };
}

function encodeHypothesis(hypothesis: Hypothesis): AllFields<HypothesisRecord> {
  return { anchor: hypothesis.anchor, weights: hypothesis.weights, bias: hypothesis.bias };
}

function decodeHypothesis(record: HypothesisRecord): AllFields<Hypothesis> {
  return { anchor: record.anchor, weights: record.weights, bias: record.bias };
}

function encodeType(type: LearnedType): AllFields<TypeRecord> {
  return {
    list: encodeTermList(type.list),
    members: type.members.map(encodeMember),
    standIns: type.pseudoSeeds.map(encodeTerm),
    prototype: encodePrototype(type.prototype),
    name: type.nameVector,
    typing: encodeHypothesis(type.typingHead),
    finding: encodeHypothesis(type.detectionHead),
    rate: type.relativeFrequency,
    approval: type.feedbackWeights,
    backgroundFit: type.backgroundSimilarity,
  };
}

function decodeType(record: TypeRecord): AllFields<LearnedType> {
  return {
    list: decodeTermList(record.list),
    members: record.members.map(decodeMember),
    pseudoSeeds: record.standIns.map(decodeTerm),
    prototype: decodePrototype(record.prototype),
    nameVector: record.name,
    typingHead: decodeHypothesis(record.typing),
    detectionHead: decodeHypothesis(record.finding),
    relativeFrequency: record.rate,
    feedbackWeights: record.approval,
    backgroundSimilarity: record.backgroundFit,
  };
}

function encodeScaler(scaler: Scaler): AllFields<TaggerRecord['scaler']> {
  return { centre: scaler.mean, gain: scaler.inverseStd };
}

function decodeScaler(record: TaggerRecord['scaler']): AllFields<Scaler> {
  return { mean: record.centre, inverseStd: record.gain };
}

export function encodeTagger(tagger: PortableTagger): AllFields<TaggerRecord> {
  return {
    model: tagger.model,
    encoder: tagger.encoderId,
    dimensions: tagger.dimensions,
    threshold: tagger.threshold,
    groups: tagger.groups,
    types: tagger.types.map(encodeType),
    scaler: encodeScaler(tagger.scaler),
    join: tagger.boundaryWeights,
    leastLikeness: tagger.minSenseSimilarity,
    finder: { listed: tagger.detectorWeights.listed, unlisted: tagger.detectorWeights.unlisted },
    phrases: tagger.phrases.map(encodeTerm),
  };
}

export function decodeTagger(record: TaggerRecord): AllFields<PortableTagger> {
  return {
    model: record.model,
    encoderId: record.encoder,
    dimensions: record.dimensions,
    threshold: record.threshold,
    groups: record.groups,
    types: record.types.map(decodeType),
    scaler: decodeScaler(record.scaler),
    boundaryWeights: record.join,
    minSenseSimilarity: record.leastLikeness,
    detectorWeights: { listed: record.finder.listed, unlisted: record.finder.unlisted },
    phrases: record.phrases.map(decodeTerm),
  };
}
