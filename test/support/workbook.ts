import { strToU8, zipSync } from 'fflate';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(value, place) {
  if (typeof value === 'string')
    return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return `<c r="${place}" s="${value.day ? 1 : 0}"><v>${value.day ?? value}</v></c>`;
}

function sheetXml(rows) {
  const xml = rows.map((cells, row) => {
    const inner = cells.map((value, column) => cellXml(value, `${'ABCDEFGH'[column]}${row + 1}`));
    return `<row r="${row + 1}">${inner.join('')}</row>`;
  });
  return `<worksheet><sheetData>${xml.join('')}</sheetData></worksheet>`;
}

/** An .xlsx file of rows by sheet name. A cell is text, a number, or `{ day }` for Excel's date. */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`,
  );
  const links = names.map(
    (_, at) =>
      `<Relationship Id="r${at}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${at + 1}.xml"/>`,
  );
  const styles = `<Relationship Id="styles" Type="${RELATIONS}/styles" Target="styles.xml"/>`;
  const parts = [
    [
      'xl/workbook.xml',
      `<workbook xmlns:r="${RELATIONS}"><sheets>${listed.join('')}</sheets></workbook>`,
    ],
    ['xl/_rels/workbook.xml.rels', `<Relationships>${links.join('')}${styles}</Relationships>`],
    [
      'xl/styles.xml',
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ],
    ...names.map((name, at) => [`xl/worksheets/sheet${at + 1}.xml`, sheetXml(sheets[name])]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)]))));
}
