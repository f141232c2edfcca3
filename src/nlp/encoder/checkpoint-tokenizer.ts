import { utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { getErrorMessage } from '../../lib/errors.ts';
import { readJsonFile, type Checkpoint } from './checkpoint.ts';
import { formatResaveHint, TOKENIZER_FILE, type CheckpointFiles } from './checkpoint-files.ts';
import { SPECIAL_TOKENS, WordTokenizer } from './word-tokenizer.ts';

/** Other tokenizer classes, such as those for Japanese or Vietnamese, have the same files but pre-tokenize differently. */
const SUPPORTED_CLASS_PATTERN = /^((Distil)?Bert|Electra|Roberta|GPT2)Tokenizer(Fast)?$/;

const vocabularySchema = z.record(z.string(), z.int());
const tokenizerConfigSchema = z.object({
  tokenizer_class: z.string().nullish(),
  do_lower_case: z.boolean().nullish(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().nullish(),
});
type TokenizerConfig = z.infer<typeof tokenizerConfigSchema>;

/** The fields of `tokenizer.json` that differ between WordPiece and BPE. */
interface TokenizerComponents {
  normalizer: object | null;
  pre_tokenizer: object;
  model: { vocab: Record<string, number> } & Record<string, unknown>;
}

function readLines(files: CheckpointFiles, name: string): string[] {
  const text = new TextDecoder().decode(files[name].subarray(0, files[name].length));
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

function buildWordPieceComponents(
  files: CheckpointFiles,
  tokenizerConfig: TokenizerConfig,
): TokenizerComponents {
  const tokens = readLines(files, 'vocab.txt');
  return {
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: tokenizerConfig.tokenize_chinese_chars ?? true,
      strip_accents: tokenizerConfig.strip_accents ?? null,
      // Many cased checkpoints omit `do_lower_case`, so the default is inferred from the vocabulary.
      lowercase: tokenizerConfig.do_lower_case ?? !tokens.some((token) => /^\p{Lu}\p{Ll}+$/u.test(token)),
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
    },
  };
}

function buildBpeComponents(files: CheckpointFiles): TokenizerComponents {
  if (!files['merges.txt']) throw new Error('It has vocab.json, but not the merges.txt that goes with it.');
  return {
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space: false },
    model: {
      type: 'BPE',
      vocab: readJsonFile(files, 'vocab.json', vocabularySchema),
      merges: readLines(files, 'merges.txt').filter((line) => line && !line.startsWith('#version')),
    },
  };
}

/** Builds the content of `tokenizer.json` from the vocabulary files of a checkpoint that predates that format. */
function convertLegacyTokenizer(files: CheckpointFiles, { config }: Checkpoint): object {
  const readOptionalJsonFile = <T>(name: string, schema: z.ZodType<T>): T | undefined =>
    files[name] && readJsonFile(files, name, schema);
  const tokenizerConfig = readOptionalJsonFile('tokenizer_config.json', tokenizerConfigSchema) ?? {};
  const tokenizerClass = tokenizerConfig.tokenizer_class ?? config.tokenizer_class;
  if (tokenizerClass && !SUPPORTED_CLASS_PATTERN.test(tokenizerClass))
    throw new Error(
      `Its tokenizer is a ${tokenizerClass}, which is not supported without a ${TOKENIZER_FILE}.`,
    );
  const components = files['vocab.txt']
    ? buildWordPieceComponents(files, tokenizerConfig)
    : buildBpeComponents(files);
  const addedTokens = readOptionalJsonFile('added_tokens.json', vocabularySchema) ?? {};
  const specialTokens = Object.values(SPECIAL_TOKENS).flat();
  const idsByToken = { ...components.model.vocab, ...addedTokens };
  return {
    added_tokens: [...new Set([...specialTokens, ...Object.keys(addedTokens)])]
      .filter((content) => Object.hasOwn(idsByToken, content))
      .map((content) => ({
        id: idsByToken[content],
        content,
        special: specialTokens.includes(content),
        normalized: true,
      })),
    post_processor: null,
    decoder: null,
    ...components,
  };
}

function createTokenizer(json: unknown): WordTokenizer {
  try {
    return new WordTokenizer(json);
  } catch (cause) {
    const detail =
      cause instanceof z.ZodError
        ? 'it is not in the format of the tokenizers library'
        : getErrorMessage(cause);
    throw new Error(`Its tokenizer cannot be used: ${detail}. ${formatResaveHint('AutoTokenizer')}`, {
      cause,
    });
  }
}

/** Returns the checkpoint's tokenizer as a `tokenizer.json` file. Throws if a token id has no embedding. */
export function serializeTokenizer(files: CheckpointFiles, checkpoint: Checkpoint): Uint8Array {
  const tokenizerFile = files[TOKENIZER_FILE];
  const json = tokenizerFile
    ? readJsonFile(files, TOKENIZER_FILE, z.unknown())
    : convertLegacyTokenizer(files, checkpoint);
  const { vocabularySize } = createTokenizer(json);
  const [embeddingCount] = checkpoint.tensors.getShape(checkpoint.tokenEmbeddingsName);
  if (vocabularySize > embeddingCount)
    throw new Error(
      `Its tokenizer has ${vocabularySize} tokens and its weights ${embeddingCount}, so the two do not belong together.`,
    );
  return tokenizerFile ? tokenizerFile.subarray(0, tokenizerFile.length) : utf8ToBytes(JSON.stringify(json));
}
