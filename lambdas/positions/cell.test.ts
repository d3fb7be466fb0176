import { cellToChildren, getRes0Cells } from 'h3-js';
import { expect, it } from 'vitest';
import { parseStreamReply } from '../starlink/telemetry-stream';
import { findCell, restoreCellId } from './cell';

it('restores every cell on Earth from what JSON.parse makes of its id', () => {
  const cells = getRes0Cells().flatMap((base) => cellToChildren(base, 5));
  expect(cells).toHaveLength(2_016_842);
  const wrong = cells.filter(
    (cell) => restoreCellId(JSON.parse(`${BigInt(`0x${cell}`)}`)) !== cell,
  );
  expect(wrong).toEqual([]);
}, 120_000);

function cellIn(json) {
  const columns = '{"u":["DeviceType","UtcTimestampNs","DeviceId","H3CellId"]}';
  const reply = `{"data":{"columnNamesByDeviceType":${columns},"values":[["u",1e18,"ut01",${json}]]}}`;
  const [{ cell }] = parseStreamReply(JSON.parse(reply)).rows;
  return cell === null ? null : findCell(restoreCellId(cell));
}

it.each(['599686042433355775', '"599686042433355775"', '"85283473fffffff"'])('reads %s', (json) => {
  expect(cellIn(json)).toEqual({ cell: '85283473fffffff', latitude: 37.35, longitude: -121.98 });
});

it.each(['null', '0', '-1', '1.5', '6e17', '1e300', '""', '"off"', '[]', '"872830828ffffff"'])(
  'finds no cell in %s',
  (json) => expect(cellIn(json)).toBeNull(),
);
