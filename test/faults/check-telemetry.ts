import * as z from 'zod';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { SECOND } from '#shared/time/durations';
import { COLUMNS } from '../../infra/simulator/telemetry/vocabulary';
import { unpackJson } from '../../lambdas/platform/packed-json';
import { decodeBlock } from '../../lambdas/telemetry/block-codec';
import { decodeCells } from '../../lambdas/telemetry/cells';

const bytes = (base64) => Buffer.from(base64, 'base64');
const withPrefix = (items, prefix) => items.filter((item) => item.pk.startsWith(prefix));
const accountOf = ({ pk }) => pk.split('#')[1];
const keyOf = ({ deviceId, at }) => `${deviceId} ${Math.floor(at / SECOND)}`;

/** The readings of each reply of the stream, whether or not it arrived. */
export function readsSent(calls) {
  const readingOf = (row) => {
    const value = (column) => row[COLUMNS[row[0]].indexOf(column)];
    const at = Math.round(value('UtcTimestampNs') / 1e6);
    return { deviceId: normaliseDeviceId(value('DeviceId')), at };
  };
  return calls
    .filter(({ path, reply }) => path === '/telemetry/stream' && reply.status === 200)
    .map(({ reply }) => reply.body.data.values.filter(([type]) => type !== 'i').map(readingOf));
}

function readingsStored(items) {
  const lines = items.filter((item) => item.sk === 'LINE');
  const links = new Map(lines.map((line) => [`${line.accountNumber} ${line.index}`, line.links]));
  const placed = withPrefix(items, 'BLOCK#').flatMap((block) =>
    decodeBlock(bytes(block.rows)).map((row) => {
      const { deviceId } = links.get(`${accountOf(block)} ${row.lineIndex}`)[row.slot];
      return { ...row, deviceId };
    }),
  );
  const strays = withPrefix(items, 'OVERFLOW#').flatMap((block) =>
    unpackJson(bytes(block.rows), z.array(z.looseObject({}))),
  );
  return { placed, all: [...placed, ...strays] };
}

/** Of each read that was not stored whole, the readings that are missing. */
export function lostReads(calls, items) {
  const stored = new Set(readingsStored(items).all.map(keyOf));
  return readsSent(calls)
    .map((read) => read.filter((reading) => !stored.has(keyOf(reading))))
    .filter((missing) => missing.length > 0);
}

export function* checkTelemetry({ portal, storm, items }) {
  const { placed, all } = readingsStored(items);
  const repeats = all.length - new Set(all.map(keyOf)).size;
  if (repeats > 0) yield `${repeats} readings are stored twice`;
  const sent = new Set(readsSent(portal.starlinkCalls).flat().map(keyOf));
  const invented = all.filter((reading) => !sent.has(keyOf(reading))).length;
  if (invented > 0) yield `${invented} stored readings were never sent`;

  const lost = lostReads(portal.starlinkCalls, items);
  if (lost.length > storm.readsAtRisk) {
    yield `${lost.length} reads were lost to ${storm.readsAtRisk} faults`;
  }
  const gaps = withPrefix(items, 'GAP#');
  const accounts = new Map(
    items
      .filter((item) => item.sk === 'LINE')
      .flatMap((line) => line.links.map(({ deviceId }) => [deviceId, line.accountNumber])),
  );
  // A device that was never on a line may be either account's.
  const isIn = (gap, { deviceId, at }) =>
    gap.from <= at && at <= gap.to && (accounts.get(deviceId) ?? accountOf(gap)) === accountOf(gap);
  const unnoted = lost.flat().filter((reading) => !gaps.some((gap) => isIn(gap, reading)));
  if (unnoted.length > 0) yield `${unnoted.length} lost readings lie in no recorded gap`;

  const downlinks = placed.filter(({ kind, values }) => kind === 'terminal' && values[0] !== null);
  const rolledUp = withPrefix(items, 'ROLLUP#')
    .filter((item) => item.sk.startsWith('hour#'))
    .flatMap((item) => decodeCells(bytes(item.cells)))
    .reduce((sum, cell) => sum + cell.aggregates[0].count, 0);
  if (rolledUp !== downlinks.length) {
    yield `The roll-ups count ${rolledUp} readings, and the blocks hold ${downlinks.length}`;
  }
}
