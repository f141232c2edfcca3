import { zipSync } from 'fflate';
import { readAllDocuments } from './read-documents.ts';

export const createInputFile = (name, content) => ({ name, bytes: new Uint8Array(Buffer.from(content)) });
export const readDocuments = (files, options?) =>
  readAllDocuments(
    [files].flat().map(({ name, bytes }) => ({ name, size: bytes.length, load: async () => bytes })),
    options,
  );
export const readContent = (name, content, options?) =>
  readDocuments(createInputFile(name, content), options);
export const getTexts = ({ documents }) => documents.map(({ text }) => text);
export const formatSpans = ({ documents }) =>
  documents.flatMap(({ text, spans }) =>
    spans.map(({ start, end, label }) => `${text.slice(start, end)}/${label}`),
  );
export const formatJsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');

export const createZip = (files, level = 6) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]),
    ),
    { level },
  );

const OOXML_NAMESPACE = 'http://schemas.openxmlformats.org';
const escapeXml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Builds an XLSX file. `sheets` maps each sheet name to rows of strings and numbers. */
export function createWorkbook(sheets) {
  const sheetNames = Object.keys(sheets);
  const createCellXml = (value, column, row) =>
    `<c r="${'ABCDEFGH'[column]}${row}"` +
    (typeof value === 'number'
      ? `><v>${value}</v></c>`
      : ` t="inlineStr"><is><t>${escapeXml(value)}</t></is></c>`);
  const createSheetXml = (rows) =>
    `<worksheet><sheetData>${rows.map((cells, i) => `<row r="${i + 1}">${cells.map((value, column) => createCellXml(value, column, i + 1)).join('')}</row>`).join('')}</sheetData></worksheet>`;
  return createZip({
    'xl/workbook.xml': `<workbook xmlns:r="${OOXML_NAMESPACE}/officeDocument/2006/relationships"><sheets>${sheetNames.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${sheetNames.map((_, i) => `<Relationship Id="r${i}" Type="${OOXML_NAMESPACE}/officeDocument/2006/relationships/worksheet" Target="s${i}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(sheetNames.map((name, i) => [`xl/s${i}.xml`, createSheetXml(sheets[name])])),
  });
}

export const createDocx = (body) =>
  createZip({
    'word/document.xml': `<w:document xmlns:w="${OOXML_NAMESPACE}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });

/**
 * Builds a PDF. Each of `pages` is a list of `[x, y, text, fontSize]` items in drawing order, with `y` measured from
 * the top. `\\256` in `text` is the ligature fi. `trailer` is appended to the trailer dictionary.
 */
export function createPdf(pages, trailer = '') {
  const font = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${3 + 2 * i} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((textItems, i) => {
      const stream = textItems
        .map(([x, y, text, size = 10]) => `BT /F ${size} Tf ${x} ${800 - y} Td (${text}) Tj ET`)
        .join('\n');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents ${4 + 2 * i} 0 R /Resources << /Font << /F ${font} >> >> >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let pdf = '%PDF-1.4\n';
  let xrefTable = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    xrefTable += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${pdf}${xrefTable}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${pdf.length}\n%%EOF`;
}

export const ENCRYPTION_TRAILER = `/ID [(a) (a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (${'o'.repeat(32)}) /U (${'u'.repeat(32)}) >>`;

export const JIRA_CSV = [
  'Summary,Issue key,Issue id,Status,Labels,Labels,Description,Comment,Comment',
  'Vim hangs on start,APP-1,10001,In Progress,ui,bug,"Open it on Linux.\r\n\r\nIt says ""no"", then stops.",Seen in Emacs as well,And in Nano too',
  'Saving a file is slow,APP-2,10002,Done,io,,It takes a minute on macOS.,,',
].join('\r\n');
