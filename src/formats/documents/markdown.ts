import { Marked } from 'marked';
import { extractHtmlText, isKnownHtmlTag } from './html.ts';
import { createSingleDocumentList, createParseResult, type ParseResult } from './parse-result.ts';

const FRONT_MATTER = /^---[ \t]*\n([\w-]+:[^]*?)\n---[ \t]*(?:\n|$)/;

const marked = new Marked({
  renderer: {
    html: ({ text }) =>
      text.replace(/<(?=\/?([a-z][\w-]*))/gi, (bracket, tag: string) =>
        isKnownHtmlTag(tag.toLowerCase()) ? bracket : '&lt;',
      ),
    image: ({ text }) => text.replaceAll('<', '&lt;'),
  },
  // Returning false delegates to the default tokenizer. Returning undefined keeps the delimiters as text, as in "~5 to
  // ~10 ml", "2*3*4" and "__init__".
  tokenizer: {
    // Link reference definitions are dropped. Footnotes and lines such as "[ERROR]: timeout" are kept.
    def: (source) => (/^ *\[[^^\]][^\]]*\]:\s*\S*(?:[/#:]|\.\w)/.test(source) ? false : undefined),
    del: (source) => (source.startsWith('~~') ? false : undefined),
    emStrong: (source, _, previousCharacter = '') =>
      /^_[a-z_]+__/.test(source) || /\d/.test(previousCharacter) ? undefined : false,
  },
});

export function readMarkdown(fileName: string, markdown: string): ParseResult {
  const source = markdown.replace(/\r\n?/g, '\n');
  const [frontMatterBlock = '', frontMatter] = FRONT_MATTER.exec(source) ?? [];
  const { text } = extractHtmlText(marked.parse(source.slice(frontMatterBlock.length), { async: false }));
  return createParseResult({
    documents: createSingleDocumentList(fileName, text, { meta: frontMatter ? { frontMatter } : {} }),
  });
}
