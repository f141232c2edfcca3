// Metadata of the export formats. This module imports no writer, so listing the formats does not load the writers.

export interface FormatInfo {
  title: string;
  /** Default name of the downloaded file. */
  fileName: string;
  description: string;
}

export const TERM_FORMATS = {
  'terms-csv': {
    title: 'CSV',
    fileName: 'terms.csv',
    description: 'With sources and variants',
  },
  'terms-json': { title: 'JSON', fileName: 'terms.json', description: 'A types file for Seedbed' },
  spacy: { title: 'spaCy patterns', fileName: 'patterns.jsonl', description: 'For EntityRuler and Prodigy' },
  gazetteer: { title: 'Gazetteer', fileName: 'gazetteer.tsv', description: 'For INCEpTION' },
} satisfies Record<string, FormatInfo>;

export const HUMAN_READABLE_FORMATS = {
  'documents-xlsx': {
    title: 'Excel, a row per document',
    fileName: 'documents.xlsx',
    description: 'Its id, and a column per type',
  },
  'mentions-xlsx': {
    title: 'Excel, a row per mention',
    fileName: 'mentions.xlsx',
    description: 'With file, page and sentence',
  },
  'documents-csv': {
    title: 'CSV, a row per document',
    fileName: 'documents.csv',
    description: "Writes 1.10 as '1.10, to stay text",
  },
  'mentions-csv': {
    title: 'CSV, a row per mention',
    fileName: 'mentions.csv',
    description: 'With the same apostrophes',
  },
  html: { title: 'HTML report', fileName: 'report.html', description: 'Highlighted, in one file' },
} satisfies Record<string, FormatInfo>;

export const ANNOTATION_TOOL_FORMATS = {
  spans: { title: 'Span JSONL', fileName: 'mentions.jsonl', description: 'Text, spans and scores' },
  prodigy: { title: 'Prodigy', fileName: 'prodigy.jsonl', description: 'With tokens that fit the spans' },
  doccano: { title: 'doccano', fileName: 'doccano.jsonl', description: 'For sequence labelling' },
  'label-studio': {
    title: 'Label Studio',
    fileName: 'label-studio.zip',
    description: 'Tasks and their config',
  },
  brat: { title: 'brat', fileName: 'brat.zip', description: 'A .txt and .ann for each' },
  conll: { title: 'CoNLL', fileName: 'mentions.conll', description: 'A token per line, in IOB2' },
  huggingface: { title: 'Hugging Face', fileName: 'huggingface.jsonl', description: 'Tokens and their tags' },
  gliner: { title: 'GLiNER', fileName: 'gliner.json', description: 'Training examples' },
} satisfies Record<string, FormatInfo>;

export const MENTION_FORMATS = { ...HUMAN_READABLE_FORMATS, ...ANNOTATION_TOOL_FORMATS };

export type TermFormat = keyof typeof TERM_FORMATS;
export type MentionFormat = keyof typeof MENTION_FORMATS;

/** brat writes two files per document, and a zip archive without Zip64 has at most 65,535 entries. */
const MAX_BRAT_ZIP_DOCUMENTS = 32_000;

/** Returns an error message if `documentCount` exceeds what one file of `format` can hold, otherwise undefined. */
export function validateExportSize(format: string, documentCount: number): string | undefined {
  if (format !== 'brat' || documentCount <= MAX_BRAT_ZIP_DOCUMENTS) return undefined;
  return `A brat zip holds up to ${MAX_BRAT_ZIP_DOCUMENTS.toLocaleString('en')} documents. The command line writes more into a folder.`;
}
