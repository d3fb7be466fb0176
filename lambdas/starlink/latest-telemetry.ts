import * as z from 'zod';
import type { StarlinkClient } from './client';

const readingsSchema = z
  .record(z.string(), z.object({ timestamp: z.string().transform(Date.parse).pipe(z.number()) }))
  .nullish();

const latestSchema = z.object({ userTerminals: readingsSchema });

/** When any terminal of the account last reported, or 0. This leaves the stream's cursor alone. */
export async function findNewestReport(starlink: StarlinkClient): Promise<number> {
  const body = { includeUserTerminals: true };
  const { userTerminals } = await starlink.content(
    { method: 'POST', path: '/telemetry/query', body, repeatable: true },
    latestSchema,
  );
  const readings = Object.values(userTerminals ?? {});
  return readings.reduce((newest, { timestamp }) => Math.max(newest, timestamp), 0);
}
