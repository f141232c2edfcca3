import { expect, it } from 'vitest';
import { computeHash32 } from '../../lib/hash.ts';
import { createSeededRandom } from '../../lib/random.ts';
import { packVector } from '../encoder/packed-vector.ts';
import { chooseLayer } from './choose-layer.ts';

const MODEL = { layers: 7, dimensions: 16 };
const colors = ['red', 'green', 'blue'];
const trees = ['oak', 'elm', 'ash'];
const documents = [...colors, ...trees].map((word) => ({ text: `We saw ${word} there.` }));
const createType = (name, seeds) => ({ id: name, name, description: '', seeds });

/** Returns an encoder whose vectors identify the word in every layer, and its type only in `informativeLayer`. */
const createEncoder = (informativeLayer) => async (sentences, onLayer) => {
  for (let layer = 1; layer < MODEL.layers; layer++) {
    const embedWord = (word) => {
      const random = createSeededRandom(computeHash32(word));
      const typeOffset = layer === informativeLayer ? colors.includes(word) - trees.includes(word) : 0;
      return Array.from({ length: MODEL.dimensions }, () => random() - 0.5 + typeOffset);
    };
    onLayer(
      sentences.map((words) =>
        packVector(Float32Array.from(words.flatMap((word) => embedWord(word.trim())))),
      ),
    );
  }
};

it.each([1, 5])('chooses layer %i if that layer separates the seeds by type', async (layer) => {
  const types = [createType('color', colors), createType('tree', trees), createType('zero-shot', [])];
  const selection = await chooseLayer({ documents, types }, MODEL, createEncoder(layer), () => {});
  expect(selection).toEqual({ layer, reason: 'seeds' });
});

it.each([
  ['one type', [createType('color', colors)]],
  ['zero-shot types', [createType('color', []), createType('tree', [])]],
  ['seeds that never occur', [createType('color', colors), createType('tree', ['oak', 'fir', 'yew'])]],
])('defaults to the middle layer for %s', async (_, types) => {
  const selection = await chooseLayer({ documents, types }, MODEL, createEncoder(5), () => {});
  expect(selection).toEqual({ layer: 3, reason: 'usual' });
});
