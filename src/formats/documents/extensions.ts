// Separate from the readers, so that the web app can list the extensions without loading a reader.

const READER_EXTENSIONS = [
  ...(['.txt', '.text', '.log', '.md', '.markdown', '.html', '.htm', '.xhtml', '.pdf', '.docx'] as const),
  ...(['.csv', '.tsv', '.xlsx', '.json', '.jsonl', '.ndjson'] as const),
  ...(['.conll', '.iob', '.iob2', '.bio', '.ann'] as const),
];

export type DocumentExtension = (typeof READER_EXTENSIONS)[number];

export const DOCUMENT_EXTENSIONS: readonly string[] = [...READER_EXTENSIONS, '.zip'];
export const TYPES_EXTENSIONS: readonly string[] = ['.json', '.jsonl', '.csv', '.tsv', '.xlsx', '.txt'];
