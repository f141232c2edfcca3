import { escapeMarkup } from './serialize.ts';
import type { Cell, Table } from './tables.ts';
import type { OutputFile, Warn } from './typed-corpus.ts';

// A streaming XLSX writer. Rows are generated one at a time, so that exporting a million mentions fits in memory. Text
// is always written as an inline string, which spreadsheets neither evaluate nor convert.

/** Excel's limit on the rows of a sheet. */
const MAX_ROW_COUNT = 2 ** 20;
/** Excel's limit on the characters of a cell. */
const MAX_CELL_LENGTH = 2 ** 15 - 1;
/** Some Excel versions display #### for a cell that has the text number format and more characters than this. */
const MAX_TEXT_FORMAT_LENGTH = 255;

const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMA_BASE_URL = 'http://schemas.openxmlformats.org';
const MAIN_NAMESPACE = `xmlns="${SCHEMA_BASE_URL}/spreadsheetml/2006/main"`;
const RELATIONSHIPS_URL = `${SCHEMA_BASE_URL}/officeDocument/2006/relationships`;

/** Indexes into `cellXfs`. The text number format keeps 1.10 as text even after the user edits the cell. */
const [GENERAL_STYLE, TEXT_STYLE, HEADER_STYLE] = [0, 1, 2];
const STYLES_XML = `<styleSheet ${MAIN_NAMESPACE}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/><xf xfId="0" numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

function getColumnName(index: number): string {
  return (
    (index >= 26 ? getColumnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

/** Escapes characters that are invalid in XML as `_xHHHH_`, and any underscore that would start such a sequence. */
function escapeCell(text: string): string {
  return escapeMarkup(text).replace(
    /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function renderRow(cells: readonly Cell[], rowNumber: number, warn: Warn): string {
  const xml = cells.map((cell, column) => {
    if (cell === undefined || cell === '') return '';
    const reference = `r="${getColumnName(column)}${rowNumber}"`;
    if (typeof cell === 'number') return `<c ${reference}><v>${cell}</v></c>`;
    if (cell.length > MAX_CELL_LENGTH)
      warn('Cells are cut at 32,767 characters, the most that Excel holds', `${cells[0]}`);
    const text = cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH - 1)}…` : cell;
    const style =
      rowNumber === 1 ? HEADER_STYLE : text.length > MAX_TEXT_FORMAT_LENGTH ? GENERAL_STYLE : TEXT_STYLE;
    return `<c ${reference} s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeCell(text)}</t></is></c>`;
  });
  return `<row r="${rowNumber}">${xml.join('')}</row>`;
}

function renderRelationships(targets: [kind: string, path: string][]): string {
  const items = targets.map(
    ([kind, path], i) =>
      `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIPS_URL}/${kind}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMA_BASE_URL}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function renderContentTypes(sheetPaths: readonly string[]): string {
  const renderOverride = (path: string, kind: string): string =>
    `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  return [
    `<Types xmlns="${SCHEMA_BASE_URL}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    renderOverride('workbook.xml', 'sheet.main'),
    renderOverride('styles.xml', 'styles'),
    ...sheetPaths.map((path) => renderOverride(path, 'worksheet')),
    '</Types>',
  ].join('');
}

/**
 * Yields the files of the workbook, starting another sheet after every `maxRowCount` rows, header included. The sheets
 * share one row iterator, so the caller must consume each file before it requests the next.
 */
export function* iterateWorkbookParts(
  { title, columns, rows }: Table,
  warn: Warn,
  maxRowCount = MAX_ROW_COUNT,
): Generator<OutputFile> {
  const rowIterator = rows[Symbol.iterator]();
  let nextRow = rowIterator.next();
  function* renderSheet(): Generator<string> {
    yield `${XML_DECLARATION}<worksheet ${MAIN_NAMESPACE}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews><cols>`;
    yield* columns.map(
      ({ width }, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    yield '</cols><sheetData>';
    const header = columns.map(({ name }) => name);
    yield renderRow(header, 1, warn);
    for (
      let rowNumber = 2;
      !nextRow.done && rowNumber <= maxRowCount;
      rowNumber++, nextRow = rowIterator.next()
    )
      yield renderRow(nextRow.value, rowNumber, warn);
    yield '</sheetData></worksheet>';
  }
  const sheetPaths: string[] = [];
  do {
    sheetPaths.push(`worksheets/sheet${sheetPaths.length + 1}.xml`);
    yield { name: `xl/${sheetPaths.at(-1)}`, chunks: renderSheet() };
  } while (!nextRow.done);
  const sheetElements = sheetPaths.map(
    (_, i) => `<sheet name="${title}${i > 0 ? ` ${i + 1}` : ''}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`,
  );
  const parts = {
    '[Content_Types].xml': renderContentTypes(sheetPaths),
    '_rels/.rels': renderRelationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN_NAMESPACE} xmlns:r="${RELATIONSHIPS_URL}"><bookViews><workbookView/></bookViews><sheets>${sheetElements.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': renderRelationships([
      ...sheetPaths.map((path): [string, string] => ['worksheet', path]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES_XML,
  };
  for (const [name, xml] of Object.entries(parts)) yield { name, chunks: [XML_DECLARATION, xml] };
}
