import { range } from '../../lib/collections.ts';
import { dot } from '../../lib/vector.ts';
import type { Range } from '../../text/document.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import {
  createIdentityPooling,
  createMeanPooling,
  forEachSequence,
  type Block,
  type Sequence,
} from './blocks.ts';
import { Embeddings } from './embeddings.ts';
import { MASK, type Encoder, type EncoderInfo } from './encoder.ts';
import { readManifest, type Manifest, type ModelFileReader } from './manifest.ts';
import { packVector } from './packed-vector.ts';
import type { Runtime, Stage } from './runtime.ts';
import { mergeTensors, parseJson, readTensors, type Tensors } from './safetensors.ts';
import { readStageWeights, type StagePlan } from './stage-weights.ts';
import { splitIntoWindows } from './windows.ts';
import { WordTokenizer } from './word-tokenizer.ts';

interface EncodeRequest extends Sequence {
  /** Receives the packed mean vector of each of `poolRanges`, with shape [ranges, dimensions]. */
  output: Int8Array;
}

/** An encoder that runs a converted model on a `Runtime`. */
export class GraphEncoder implements Encoder {
  readonly info: EncoderInfo;
  private readonly manifest: Manifest;
  private readonly readFile: ModelFileReader;
  private readonly runtime: Runtime;
  private readonly tokenizer: WordTokenizer;
  private readonly embeddings: Embeddings;
  /** Maximum tokens of text in one sequence, excluding the prefix and suffix tokens. */
  private readonly maxTextTokens: number;

  private constructor(
    manifest: Manifest,
    readFile: ModelFileReader,
    runtime: Runtime,
    tokenizer: WordTokenizer,
    embeddings: Embeddings,
  ) {
    this.manifest = manifest;
    this.readFile = readFile;
    this.runtime = runtime;
    this.tokenizer = tokenizer;
    this.embeddings = embeddings;
    const { id, exitLayer, dimensions, head } = manifest;
    this.info = { id: `${id}-${exitLayer}`, dimensions, canPrompt: head };
    this.maxTextTokens =
      Math.min(CONFIG.encoder.window.maxTokens, embeddings.maxSequenceLength) -
      this.addSpecialTokens([]).length;
  }

  /** `exitLayer` is the number of layers that `encodeWords` runs. It defaults to the manifest's. */
  static async load(
    readFile: ModelFileReader,
    runtime: Runtime | Promise<Runtime>,
    exitLayer?: number,
  ): Promise<GraphEncoder> {
    const storedManifest = await readManifest(readFile);
    const manifest = { ...storedManifest, exitLayer: exitLayer ?? storedManifest.exitLayer };
    const layerCount = manifest.layers.length;
    // The second stage of `encodeTexts` needs at least one layer.
    if (manifest.exitLayer >= layerCount)
      throw new Error(
        `This model has ${layerCount} layers, so its layer must be from 1 to ${layerCount - 1}.`,
      );
    const loadTensors = async (name: string): Promise<Tensors> => readTensors(await readFile(name), name);
    const [tokenizer, positionTensors, embeddingShards, resolvedRuntime] = await Promise.all([
      readFile(manifest.tokenizer).then((bytes) => new WordTokenizer(parseJson(bytes))),
      loadTensors(manifest.positions),
      Promise.all(manifest.embeddings.map(loadTensors)),
      runtime,
    ]);
    const embeddings = new Embeddings(positionTensors, embeddingShards, manifest.dimensions);
    return new GraphEncoder(manifest, readFile, resolvedRuntime, tokenizer, embeddings);
  }

  async encodeWords(sentences: readonly Words[]): Promise<Int8Array[]> {
    const { requests, results } = this.createWordRequests(sentences);
    await this.runRequests(requests, [this.createExitStage()]);
    return results;
  }

  /** Calls `onLayer` with the result of `encodeWords` for each exit layer from 1 to `layerCount - 1`, in one forward pass. */
  async encodeLayers(sentences: readonly Words[], onLayer: (results: Int8Array[]) => unknown): Promise<void> {
    const { requests, results } = this.createWordRequests(sentences);
    const blocks = this.runtime.createBlocks(requests);
    const hiddenStates = blocks.map((block) => this.embeddings.embedBlock(block));
    for (const layerIndex of range(this.manifest.layers.length - 1)) {
      const stages = [this.createStage(layerIndex, layerIndex + 1)];
      for (const [i, block] of blocks.entries()) {
        const pooling = createIdentityPooling(block.shape);
        hiddenStates[i] = await this.runtime.runStages(stages, block, hiddenStates[i], pooling);
        await this.runBlock(block, [], hiddenStates[i]);
      }
      await onLayer(results.map((packed) => packed.slice()));
    }
  }

  async encodeTexts(texts: readonly Words[]): Promise<Int8Array[]> {
    const [maskId] = this.tokenizer.tokenizeWord(MASK);
    const requests = texts.map((words): EncodeRequest => {
      // A prompt's mask is near its end, so an overlong text is truncated on the left.
      const tokenIds = this.addSpecialTokens(this.tokenizeText(words).slice(-this.maxTextTokens));
      const maskIndex = tokenIds.indexOf(maskId);
      const poolRange =
        maskIndex < 0 ? { start: 0, end: tokenIds.length } : { start: maskIndex, end: maskIndex + 1 };
      return { tokenIds, poolRanges: [poolRange], output: new Int8Array(this.info.dimensions) };
    });
    await this.runRequests(requests, [
      this.createExitStage(),
      this.createStage(this.manifest.exitLayer, this.manifest.layers.length),
    ]);
    return requests.map(({ output }) => output);
  }

  async encodeAnswers(texts: readonly Words[]): Promise<Int8Array[]> {
    return texts.map((words) => {
      const tokenIds = this.tokenizeText(words);
      const vector = new Float32Array(this.info.dimensions);
      for (const tokenId of tokenIds)
        this.embeddings.addTokenEmbedding(tokenId, vector, 0, 1 / tokenIds.length);
      return packVector(vector);
    });
  }

  private tokenizeText(words: Words): number[] {
    return this.tokenizer.tokenizeWords(words).flat();
  }

  private addSpecialTokens(tokenIds: number[]): number[] {
    return [...this.tokenizer.prefixIds, ...tokenIds, this.tokenizer.suffixId];
  }

  /** Creates one request per window. Their outputs are views into `results`, which has one array per sentence. */
  private createWordRequests(sentences: readonly Words[]): {
    requests: EncodeRequest[];
    results: Int8Array[];
  } {
    const { dimensions } = this.info;
    const results = sentences.map((words) => new Int8Array(words.length * dimensions));
    const requests = sentences.flatMap((words, sentenceIndex) => {
      const tokenIdsByWord = this.tokenizer.tokenizeWords(words);
      const tokenCounts = tokenIdsByWord.map((tokenIds) => tokenIds.length);
      return splitIntoWindows(tokenCounts, this.maxTextTokens).map(
        ({ inputRange, outputRange }): EncodeRequest => {
          let end = this.tokenizer.prefixIds.length;
          // A word in which no token starts is part of the preceding token.
          const poolRanges = tokenCounts
            .slice(inputRange.start, outputRange.end)
            .map((tokenCount): Range => ({
              start: tokenCount > 0 ? end : end - 1,
              end: (end += tokenCount),
            }));
          return {
            tokenIds: this.addSpecialTokens(tokenIdsByWord.slice(inputRange.start, inputRange.end).flat()),
            poolRanges: poolRanges.slice(outputRange.start - inputRange.start),
            output: results[sentenceIndex].subarray(outputRange.start * dimensions),
          };
        },
      );
    });
    return { requests, results };
  }

  /** Creates the stage from the embeddings to the exit layer. */
  private createExitStage(): Stage {
    return this.createStage(0, this.manifest.exitLayer);
  }

  /** Creates the stage of the layers with indexes in [`start`, `end`). */
  private createStage(start: number, end: number): Stage {
    const { layers, head, dimensions, heads, epsilon } = this.manifest;
    const plan: StagePlan = {
      hasEmbeddingNorm: start === 0,
      layerIndexes: range(end).slice(start),
      hasLmHead: head && end === layers.length,
    };
    const fileNames = layers.slice(start, end);
    return {
      name: `${start}-${end}`,
      loadNetwork: async () => {
        const weightFiles = await Promise.all(fileNames.map((name) => this.readFile(name)));
        const tensors = mergeTensors(weightFiles.map((bytes, i) => readTensors(bytes, fileNames[i])));
        return {
          dimensions,
          headCount: heads,
          epsilon,
          weights: readStageWeights(tensors, plan),
          weightFiles,
        };
      },
    };
  }

  private async runRequests(requests: EncodeRequest[], stages: Stage[]): Promise<void> {
    for (const block of this.runtime.createBlocks(requests))
      await this.runBlock(block, stages, this.embeddings.embedBlock(block));
  }

  /** Applies `stages` to `input`, and writes the pooled vectors to each request's `output`. */
  private async runBlock(block: Block<EncodeRequest>, stages: Stage[], input: Float32Array): Promise<void> {
    const { id, dimensions } = this.info;
    const pooling = createMeanPooling(block);
    const pooledVectors = await this.runtime.runStages(stages, block, input, pooling);
    const writeOutput = ({ poolRanges, output }: EncodeRequest, _: number, slotOffset: number): void => {
      const vectors = pooledVectors.subarray(
        slotOffset * dimensions,
        (slotOffset + poolRanges.length) * dimensions,
      );
      // 16-bit floats can overflow, and packing would hide that. Callers retry a RangeError at a higher precision.
      const squaredNorm = dot(vectors, vectors);
      if (!Number.isFinite(squaredNorm))
        throw new RangeError(
          `The output of the model ${id} is not finite: its squared norm is ${squaredNorm}.`,
        );
      packVector(vectors, output);
    };
    forEachSequence(block, writeOutput, pooling.slotsPerRow);
  }
}
