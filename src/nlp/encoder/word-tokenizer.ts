import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { memoize } from '../../lib/collections.ts';
import type { Words } from '../../text/words.ts';
import { CONFIG } from '../config.ts';
import { MASK } from './encoder.ts';

const { maxWordTokens, maxWordLength, cacheSize } = CONFIG.encoder.tokenizer;

/** SentencePiece's replacement for a space. */
const METASPACE = '▁';
/** Matches one character of a script without spaces. Segmentation makes each such character a separate word. */
const UNSPACED_CHARACTER_PATTERN = /^ ?[\p{Lo}\p{Lm}]$/u;

/** BERT's and RoBERTa's spelling of each special token. */
export const SPECIAL_TOKENS = {
  cls: ['[CLS]', '<s>'],
  separator: ['[SEP]', '</s>'],
  mask: ['[MASK]', '<mask>'],
  unknown: ['[UNK]', '<unk>'],
  padding: ['[PAD]', '<pad>'],
};

const preTokenizerSchema = z.looseObject({ type: z.string() });
const tokenizerSchema = z.looseObject({
  added_tokens: z.array(
    z.looseObject({ id: z.number(), content: z.string(), special: z.boolean().optional() }),
  ),
  pre_tokenizer: preTokenizerSchema
    .extend({ pretokenizers: z.array(preTokenizerSchema).optional() })
    .nullable(),
  model: z.looseObject({ vocab: z.custom<object>((value) => value instanceof Object) }),
});

/** Tokenizes each word separately, which aligns tokens to words by construction and lets results be cached by word. */
export class WordTokenizer {
  /** The token ids that precede every text. */
  readonly prefixIds: number[];
  /** The token id that follows every text. */
  readonly suffixId: number;
  private readonly maskId: number;
  private readonly unknownId: number;
  private readonly tokenizer: Tokenizer;
  /** True for XLM-R, for example. */
  private readonly isSentencePiece: boolean;

  /** `json` is the parsed content of a `tokenizer.json`. */
  constructor(json: unknown) {
    const definition = tokenizerSchema.parse(json);
    const findSpecialTokenId = (role: keyof typeof SPECIAL_TOKENS): number => {
      const token = definition.added_tokens.find(({ content }) => SPECIAL_TOKENS[role].includes(content));
      if (!token) throw new Error(`it has no ${SPECIAL_TOKENS[role].join(' or ')} token`);
      return token.id;
    };
    this.suffixId = findSpecialTokenId('separator');
    this.maskId = findSpecialTokenId('mask');
    this.unknownId = findSpecialTokenId('unknown');
    const preTokenizer = definition.pre_tokenizer;
    this.isSentencePiece = [preTokenizer, ...(preTokenizer?.pretokenizers ?? [])].some(
      (component) => component?.type === 'Metaspace',
    );
    const specialTokens = Object.values(SPECIAL_TOKENS).flat();
    this.tokenizer = new Tokenizer(
      {
        ...definition,
        // Special tokens are removed, so that a literal "<mask>" in a document is tokenized as plain text.
        added_tokens: definition.added_tokens.filter(
          (token) => token.special === false && !specialTokens.includes(token.content),
        ),
        // A word includes its leading space, so the pre-tokenizer must not prepend one.
        pre_tokenizer: this.isSentencePiece
          ? { type: 'Metaspace', prepend_scheme: 'never' }
          : preTokenizer && { ...preTokenizer, add_prefix_space: false },
      },
      {},
    );
    // RoBERTa's tokens include their leading space, and such a token loses almost all its information in the first
    // position. After a period, a sentence's first word has the same tokens as elsewhere, and a similar vector.
    const isSpaceSensitive =
      !this.isSentencePiece && this.tokenizeWord(' a')[0] !== this.tokenizeWord('a')[0];
    this.prefixIds = [findSpecialTokenId('cls'), ...(isSpaceSensitive ? this.tokenizeWord('.') : [])];
  }

  /** The highest token id plus one. */
  get vocabularySize(): number {
    const tokenIds = [
      ...this.tokenizer.get_vocab(true).values(),
      ...this.prefixIds,
      this.suffixId,
      this.maskId,
    ];
    return tokenIds.reduce((maxId, tokenId) => Math.max(maxId, tokenId)) + 1;
  }

  /** Returns from 1 to `maxWordTokens` token ids for `word`. */
  readonly tokenizeWord = memoize(cacheSize, (word): number[] => {
    if (word === MASK) return [this.maskId];
    const { ids } = this.encodeText(word.slice(0, maxWordLength));
    return ids.length > 0 ? ids.slice(0, maxWordTokens) : [this.unknownId];
  });

  /**
   * Returns the ids of the tokens that start in each of `words`. A SentencePiece token can span several Chinese or
   * Japanese characters, so a word that continues the preceding token gets an empty array.
   */
  tokenizeWords(words: Words): number[][] {
    if (!this.isSentencePiece) return words.map((word) => this.tokenizeWord(word));
    const runs: string[][] = [];
    words.forEach((word, i) => {
      const continuesRun =
        i > 0 &&
        word[0] !== ' ' &&
        UNSPACED_CHARACTER_PATTERN.test(word) &&
        UNSPACED_CHARACTER_PATTERN.test(words[i - 1]);
      if (continuesRun) runs[runs.length - 1].push(word);
      else runs.push([word]);
    });
    return runs.flatMap(
      (run) =>
        (run.length > 1 && this.tokenizeCharacterRun(run)) || run.map((word) => this.tokenizeWord(word)),
    );
  }

  /**
   * Tokenizes `characters` as one string, and returns the ids of the tokens that start at each character. Returns
   * `undefined` if the tokens' total length in code points differs from `characters.length`.
   */
  private tokenizeCharacterRun(characters: Words): number[][] | undefined {
    const { ids, tokens } = this.encodeText(characters.join(''));
    const tokenIdsByCharacter = characters.map((): number[] => []);
    let characterIndex = 0;
    for (const [i, token] of tokens.entries()) {
      tokenIdsByCharacter[characterIndex]?.push(ids[i]);
      characterIndex += [...token.replace(METASPACE, '')].length;
    }
    return characterIndex === characters.length ? tokenIdsByCharacter : undefined;
  }

  private encodeText(text: string): { ids: number[]; tokens: string[] } {
    // Some SentencePiece normalizers would strip a leading space, but not `METASPACE`.
    return this.tokenizer.encode(this.isSentencePiece ? text.replace(/^ /, METASPACE) : text, {
      add_special_tokens: false,
    });
  }
}
