import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditAction } from '#shared/audit/actions';
import * as contracts from '#shared/notices/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { lineRoute } from '../lines/line-route';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { findMute, listMutes, muteDeletion, muteWrite } from './mute-store';

const LONGEST_MUTE = 366 * DAY;

function entryFor(
  caller: Principal,
  action: AuditAction,
  { serviceLineNumber, accountNumber }: Line,
) {
  const subject = { type: 'notice_mute', id: serviceLineNumber };
  return { actor: actorOf(caller), action, subject, accountNumber };
}

export const muteRoutes = [
  route(contracts.listMutes, async (input) => {
    const [mutes, { linesByNumber }] = await Promise.all([listMutes(), loadFleet()]);
    const rows = sortBy(mutes, (mute) => mute.until).map((mute) => ({
      ...mute,
      nickname: linesByNumber.get(mute.serviceLineNumber)?.nickname ?? null,
    }));
    const found = filterBySearch(rows, input.search, (row) => [
      row.serviceLineNumber,
      row.nickname,
    ]);
    return pageOf(found, input);
  }),

  lineRoute(contracts.getMute, async (_line, { serviceLineNumber }) => {
    return { mute: await findMute(serviceLineNumber) };
  }),

  lineRoute(contracts.muteLine, async (line, { serviceLineNumber, until }, caller) => {
    const end = Date.parse(until);
    if (end <= Date.now() || end > Date.now() + LONGEST_MUTE) {
      throw invalidField('until', 'Choose a date in the future, at most a year ahead');
    }
    const before = (await findMute(serviceLineNumber)) ?? undefined;
    const after = { serviceLineNumber, until: toIso(end), mutedBy: actorOf(caller).name };
    const entry = entryFor(caller, 'notice_mute.set', line);
    await commit([muteWrite(after), auditWrite({ ...entry, before, after })]);
    await announce(['alerts']);
    return after;
  }),

  lineRoute(contracts.unmuteLine, async (line, { serviceLineNumber }, caller) => {
    const before = await findMute(serviceLineNumber);
    if (!before) return {};
    const entry = entryFor(caller, 'notice_mute.ended', line);
    await commit([muteDeletion(serviceLineNumber), auditWrite({ ...entry, before })]);
    await announce(['alerts']);
    return {};
  }),
];
