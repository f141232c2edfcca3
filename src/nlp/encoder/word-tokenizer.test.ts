import { expect, it } from 'vitest';
import { encodeJson } from './checkpoint.fixture.ts';
import { serializeTokenizer } from './checkpoint-tokenizer.ts';
import { parseJson } from './safetensors.ts';
import { WordTokenizer } from './word-tokenizer.ts';

const ROBERTA_SPECIAL_TOKENS = ['<s>', '<pad>', '</s>', '<unk>', '<mask>'];
const BERT_SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];

/** Returns the space-separated tokens that start in each of `words`, using the tokenizer in `files`. */
function tokenizeToStrings(files, vocabulary, words) {
  const checkpoint = { config: {}, tensors: { getShape: () => [vocabulary.length] } };
  const tokenizer = new WordTokenizer(parseJson(serializeTokenizer(files, checkpoint)));
  return tokenizer
    .tokenizeWords(words)
    .map((tokenIds) => tokenIds.map((tokenId) => vocabulary[tokenId]).join(' '));
}

it('emits a SentencePiece metaspace only for a leading space, and merges adjacent Chinese characters', () => {
  const vocabulary = [...ROBERTA_SPECIAL_TOKENS, '▁', '▁Haus', ',', '▁,', '北', '京', '北京', '在'];
  const json = {
    added_tokens: ROBERTA_SPECIAL_TOKENS.map((content, id) => ({ id, content, special: true })),
    normalizer: { type: 'Precompiled' },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    post_processor: null,
    decoder: null,
    model: { type: 'Unigram', unk_id: 3, vocab: vocabulary.map((token) => [token, -1]) },
  };
  const tokenizeWords = (...words) =>
    tokenizeToStrings({ 'tokenizer.json': encodeJson(json) }, vocabulary, words);
  expect(tokenizeWords(' Haus', ',', ' ,')).toEqual(['▁Haus', ',', '▁,']);
  expect(tokenizeWords(' 在', '北', '京', ',', '京')).toEqual(['▁ 在', '北京', '', ',', '京']);
  expect(tokenizeWords(' 北', ' 京')).toEqual(['▁ 北', '▁ 京']);
});

it('builds a BPE tokenizer from vocab.json and merges.txt', () => {
  const vocabulary = [...ROBERTA_SPECIAL_TOKENS, 'Ġ', 'a', 'b', '.', 'ab', 'Ġab'];
  const files = {
    'vocab.json': encodeJson(Object.fromEntries(vocabulary.map((token, id) => [token, id]))),
    'merges.txt': Buffer.from('#version: 0.2\na b\nĠ ab\n'),
  };
  expect(tokenizeToStrings(files, vocabulary, [' ab', 'ab', ' ba'])).toEqual(['Ġab', 'ab', 'Ġ b a']);
});

it('preserves case with a cased vocab.txt unless do_lower_case is true, and includes added tokens', () => {
  const vocabulary = [...BERT_SPECIAL_TOKENS, 'Java', 'java', '##s', 'kotlin'];
  const files = {
    'vocab.txt': Buffer.from(vocabulary.slice(0, -1).join('\n')),
    'added_tokens.json': encodeJson({ kotlin: 8 }),
  };
  expect(tokenizeToStrings(files, vocabulary, [' Javas', ' kotlin'])).toEqual(['Java ##s', 'kotlin']);
  const uncasedFiles = { ...files, 'tokenizer_config.json': encodeJson({ do_lower_case: true }) };
  expect(tokenizeToStrings(uncasedFiles, vocabulary, [' Javas', ' Kotlin'])).toEqual(['java ##s', 'kotlin']);
});
