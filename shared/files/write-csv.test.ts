import { expect, it } from 'vitest';
import { toCsv } from './write-csv';

it('keeps formulas as text, and negative amounts as numbers', async () => {
  const cells = ['=1+1', '@x\ny', '-1+1', '-12.50', 'a,"b"', null];
  const lines = (await toCsv({ Value: (cell) => cell }, cells)).split('\r\n');
  expect(lines).toEqual(['Value', `"'=1+1"`, `"'@x\ny"`, `"'-1+1"`, '-12.50', '"a,""b"""', '']);
});
