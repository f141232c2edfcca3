import { writeBrat } from './brat.ts';
import type { MentionFormat } from './catalog.ts';
import { writeCsv } from './csv.ts';
import { writeLabelStudio } from './label-studio.ts';
import { writeReport } from './report.ts';
import { writeDoccano, writeProdigy, writeSpans } from './span-formats.ts';
import { buildDocumentTable, buildMentionTable, type Table } from './tables.ts';
import { writeConll, writeGliner, writeHuggingFace } from './token-formats.ts';
import type { OutputFile, TextChunks, TypedCorpus, Warn } from './typed-corpus.ts';
import { iterateWorkbookParts } from './xlsx.ts';
import { writeZip } from './zip.ts';

type Writer<T> = (corpus: TypedCorpus, warn: Warn) => T;

const createCsvWriter =
  (buildTable: Writer<Table>): Writer<TextChunks> =>
  (corpus, warn) => {
    const { columns, rows } = buildTable(corpus, warn);
    const header = columns.map(({ name }) => name);
    return writeCsv(header, rows);
  };

const createXlsxWriter =
  (buildTable: Writer<Table>): Writer<Iterable<Uint8Array>> =>
  (corpus, warn) =>
    writeZip(iterateWorkbookParts(buildTable(corpus, warn), warn));

/** Writers of the multi-file formats, for output to a directory. */
export const DIRECTORY_WRITERS: Partial<Record<MentionFormat, Writer<Iterable<OutputFile>>>> = {
  'label-studio': writeLabelStudio,
  brat: writeBrat,
};

/** Writers that produce a single file for each format. Multi-file formats are zipped. */
export const MENTION_WRITERS: Record<MentionFormat, Writer<Iterable<string | Uint8Array>>> = {
  'documents-xlsx': createXlsxWriter(buildDocumentTable),
  'mentions-xlsx': createXlsxWriter(buildMentionTable),
  'documents-csv': createCsvWriter(buildDocumentTable),
  'mentions-csv': createCsvWriter(buildMentionTable),
  html: writeReport,
  spans: writeSpans,
  prodigy: writeProdigy,
  doccano: writeDoccano,
  'label-studio': (corpus, warn) => writeZip(writeLabelStudio(corpus, warn)),
  brat: (corpus, warn) => writeZip(writeBrat(corpus, warn)),
  conll: writeConll,
  huggingface: writeHuggingFace,
  gliner: writeGliner,
};
