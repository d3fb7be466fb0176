export const figure = (value) =>
  value.toLocaleString('en-US', {
    maximumSignificantDigits: Math.max(3, String(Math.round(value)).length),
  });

export const dollars = (value) => (value === undefined ? '' : value.toFixed(2));

export function table(header, rows) {
  const all = [header, ...rows];
  const widths = header.map((_, column) => Math.max(3, ...all.map((row) => row[column].length)));
  const line = (cells) =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [line(header), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line), ''].join(
    '\n',
  );
}
