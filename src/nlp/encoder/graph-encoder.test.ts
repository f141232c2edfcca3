import { beforeAll, describe, expect, it } from 'vitest';
import { openEncoder } from '../../cli/models/models.ts';
import { addScaled, dot, mean, normalize } from '../../lib/vector.ts';
import { MASK } from './encoder.ts';
import { unpackVector } from './packed-vector.ts';
import {
  computeReferenceCosines,
  reference,
  referenceSentences,
  getReferenceText,
} from './reference.fixture.ts';

describe.each(['accurate', 'fast'])('the %s model under Node', (modelName) => {
  let encoder;
  beforeAll(async () => {
    encoder = await openEncoder(modelName);
  });

  it("matches Python's transformers at the exit layer and at the last layer", async () => {
    const [textVector] = await encoder.encodeTexts([getReferenceText(modelName)]);
    const cosines = computeReferenceCosines(
      modelName,
      await encoder.encodeWords(referenceSentences),
      textVector,
    );
    expect(cosines.words).toBeGreaterThan(0.98);
    expect(cosines.text).toBeGreaterThan(0.98);
  });

  it('encodes a sentence to the same bytes alone and in a batch', async () => {
    const sentence = [' The', ' server', ' runs', ' Linux', '.'];
    const otherSentences = [[' The', ' cat', ' likes', ' milk', '!'], [' No'], ...referenceSentences];
    const [expected] = await encoder.encodeWords([sentence]);
    expect((await encoder.encodeWords([...otherSentences, sentence])).at(-1)).toEqual(expected);
  });

  it('encodes the last word of a sentence that exceeds the maximum sequence length', async () => {
    const prefix = Array.from({ length: 1500 }, (_, i) => [' red', ' and', ' green', ' apples', ','][i % 5]);
    const sentences = [' Linux', ' Ubuntu', ' butter'].map((word) => [...prefix, ' on', word]);
    const [linux, ubuntu, butter] = (await encoder.encodeWords(sentences)).map((packed) =>
      normalize(unpackVector(packed, encoder.info.dimensions, 1501)),
    );
    expect(dot(linux, ubuntu)).toBeGreaterThan(dot(linux, butter) + 0.02);
  });

  it('gives a word similar vectors at the start and in the middle of a sentence', async () => {
    const [packedAtStart, packedInMiddle] = await encoder.encodeWords([
      [' Windows', ' crashes', ' on', ' start', '.'],
      [' Linux', ' is', ' fine', ',', ' but', ' Windows', ' crashes', '.'],
    ]);
    const getWordVector = (packed, index) => unpackVector(packed, encoder.info.dimensions, index);
    const contextMean = mean([1, 2, 3, 4, 6, 7].map((index) => getWordVector(packedInMiddle, index)));
    const [startVector, middleVector] = [
      getWordVector(packedAtStart, 0),
      getWordVector(packedInMiddle, 5),
    ].map((vector) => normalize(addScaled(vector, contextMean, -1)));
    expect(dot(startVector, middleVector)).toBeGreaterThan(0.7);
  });

  it('tokenizes a literal mask token in a document as plain text', async () => {
    const maskLiteral = modelName === 'accurate' ? '<mask>' : '[MASK]';
    const [literalVectors, maskVectors] = await encoder.encodeWords([
      [' A', maskLiteral],
      [' A', MASK],
    ]);
    expect(literalVectors).not.toEqual(maskVectors);
  });
});

it("reproduces the logits of RoBERTa's language-model head with encodeAnswers", async () => {
  const encoder = await openEncoder('accurate');
  const [prediction] = await encoder.encodeTexts([getReferenceText('accurate')]);
  const answerVectors = await encoder.encodeAnswers(reference.answers.map((answer) => [answer]));
  answerVectors.forEach((answerVector, i) => {
    const logit = dot(unpackVector(prediction), unpackVector(answerVector));
    expect(Math.abs(logit - reference.models.accurate.logitsWithoutBias[i])).toBeLessThan(1);
  });
});
