import pMap from 'p-map';
import { requestTypeSchema, type RequestType } from '#shared/requests/messages';
import { MINUTE, toIso } from '#shared/time/durations';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import {
  ENTRIES_PER_PAGE,
  entryOf,
  listLabels,
  readEntries,
  refreshed,
  savePage,
} from './directory-store';
import { placeOf, requestsAfter } from './request-store';

/** The index lags behind writes. A request that reached it late would be passed over for good. */
const SETTLES_AFTER = 5 * MINUTE;

type Report = () => Promise<void>;

async function refreshOpenEntries(type: RequestType, report: Report): Promise<void> {
  for (const label of (await listLabels(type)).filter(({ hasOpen }) => hasOpen)) {
    const before = await readEntries(label);
    const after = await pMap(before, refreshed, { concurrency: 8 });
    if (JSON.stringify(after) !== JSON.stringify(before)) await savePage(label, after);
    await report();
  }
}

/** Fills the last page, or starts the next. Resolves to whether more requests may be waiting. */
async function fileNextPage(type: RequestType): Promise<boolean> {
  const labels = await listLabels(type);
  const last = labels.at(-1);
  const onLast = last ? await readEntries(last) : [];
  const unfilled = onLast.length < ENTRIES_PER_PAGE ? last : undefined;
  const entries = unfilled ? [...onLast] : [];
  const settled = toIso(Date.now() - SETTLES_AFTER);
  let through: string | undefined;
  for await (const request of requestsAfter(type, last?.through)) {
    if (request.createdAt > settled) break;
    through = placeOf(request);
    if (entries.push(entryOf(request)) === ENTRIES_PER_PAGE) break;
  }
  if (!through) return false;
  const page = unfilled ?? { type, page: String(labels.length).padStart(6, '0'), edition: 0 };
  await savePage({ ...page, through }, entries);
  return entries.length === ENTRIES_PER_PAGE;
}

/** Keeps the directory that searches read. Its labels are its place, so it needs no checkpoint. */
async function fileRequests(run: RunOf<'request-directory'>): Promise<void> {
  const types = requestTypeSchema.options;
  for (const [done, type] of types.entries()) {
    const report = () => run.report({ label: 'Kinds of request', done, total: types.length });
    while (await fileNextPage(type)) await report();
    await refreshOpenEntries(type, report);
  }
}

export const requestJobs = { 'request-directory': fileRequests } satisfies Partial<JobHandlers>;
