import { gzipSync } from 'node:zlib';
import { marshall } from '@aws-sdk/util-dynamodb';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { itemBytes, writeUnits } from '../../infra/local/dynamodb/capacity';
import { PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { itemsOf } from './baseline-items.js';
import { ProcessRunner } from './process-runner';
import { percentile, timed } from './tally';

const SAMPLE_ROWS = 4000;
const SAMPLE_LINES = 500;
const LINES_PER_USAGE_TICK = 20;
const LIST = 'BASELINE#lines';

const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
/** An eventually consistent query, which is the cheapest way to read many items. */
const unitsToRead = (bytes) => Math.ceil(bytes / 4096) / 2;

async function measureRows(runner, { columnNamesByDeviceType, values }) {
  const half = Math.min(SAMPLE_ROWS, Math.floor(values.length / 2));
  const [warmUp, sample] = [values.slice(0, half / 2), values.slice(half, 2 * half)].map(
    (part) => ({
      columnNamesByDeviceType,
      values: part,
    }),
  );
  await runner.invoke({ reply: JSON.stringify(warmUp) });
  const reply = JSON.stringify(sample);
  const times = [];
  for (let run = 0; run < 3; run++) times.push(await timed(() => runner.invoke({ reply })));
  const items = itemsOf(sample).map((item) => marshall(item));
  return {
    rowsPerSecond: (1000 * items.length) / percentile(times, 0.5),
    writeUnitsPerRow: mean(items.map((item) => writeUnits(undefined, item))),
    rowBytes: mean(items.map(itemBytes)),
    dishRowBytes: mean(items.filter((item) => item.DeviceType.S === 'u').map(itemBytes)),
  };
}

async function measureSelectAll(portal, runner) {
  const sample = [];
  for (const { serviceLineNumber } of portal.lines.slice(0, SAMPLE_LINES)) {
    const stored = await portal.itemsOf('Main', `LINE#${serviceLineNumber}`);
    const Item = {
      ...stored.find(({ sk }) => sk.S === 'LINE'),
      pk: { S: LIST },
      sk: { S: serviceLineNumber },
    };
    await portal.database.run('PutItem', { TableName: portal.table('Telemetry'), Item });
    sample.push(Item);
  }
  let body;
  const times = [];
  for (let made = 0; made < 5; made++) {
    times.push(await timed(async () => (body = await runner.invoke({ list: LIST }))));
  }
  const scale = portal.size / sample.length;
  return {
    readUnits: unitsToRead(portal.size * mean(sample.map(itemBytes))),
    kb: (scale * Buffer.byteLength(body)) / 1000,
    gzippedKb: (scale * gzipSync(body).length) / 1000,
    ms: scale * percentile(times, 0.5),
  };
}

/** Runs on a sample, through the same SDK and database as the portal, and is scaled to the fleet. */
export async function measureBaseline(portal, reply) {
  const { spec } = portal.runners.get('collector');
  const bundleUrl = new URL('./baseline-function.js', import.meta.url).href;
  const runner = new ProcessRunner({ ...spec, bundleUrl }, 1024, () => null);
  try {
    const rows = await measureRows(runner, reply.data);
    const chart = (span) => unitsToRead((span / PERIOD_MS) * rows.dishRowBytes);
    const usageCalls = Math.ceil(portal.size / LINES_PER_USAGE_TICK);
    return {
      ...rows,
      list: await measureSelectAll(portal, runner),
      charts: { '15m': chart(15 * MINUTE), '12h': chart(12 * HOUR), '30d': chart(30 * DAY) },
      usageCalls,
      usageHours: (usageCalls * 5 * MINUTE) / HOUR,
    };
  } finally {
    runner.kill();
  }
}
