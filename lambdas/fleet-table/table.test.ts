import { expect, it } from 'vitest';
import { fleetQuerySchema } from '#shared/fleet-table/query';
import { DAY, toIso } from '#shared/time/durations';
import { Table } from './table';

const now = Date.parse('2027-03-10T00:00:00Z');
const usd = (amount) => ({ amount, currency: 'USD' });

function entry(serviceLineNumber, status, fields) {
  const row = { serviceLineNumber, tags: [], runsOutAt: null, clientId: null, ...fields };
  return { line: { status, terminals: [] }, row: { clientName: null, ...row } };
}

const table = new Table([
  entry('A', 'online', {
    nickname: 'Site 10',
    tags: ['Solar', 'Café'],
    margin: usd('9.00'),
    runsOutAt: toIso(now + 7 * DAY),
  }),
  entry('B', 'suspended', {
    nickname: 'site 2',
    tags: ['Solaris'],
    margin: usd('100.00'),
    isOut: true,
  }),
  entry('C', 'online', { nickname: null, clientId: 'farm', runsOutAt: toIso(now + 8 * DAY) }),
  entry('D', 'no_service', { nickname: 'Écluse', margin: usd('-5.00'), externalId: 'CRM-7' }),
]);

it.each([
  [{}, 'DBAC'],
  [{ order: 'desc' }, 'ABDC'],
  [{ sort: 'margin' }, 'DABC'],
  [{ sort: 'margin', order: 'desc' }, 'BADC'],
  [{ sort: 'runsOutAt' }, 'BACD'],
  [{ sort: 'status' }, 'DBAC'],
  [{ sort: 'status', order: 'desc' }, 'ACBD'],
  [{ runsOutInDays: 7 }, 'BA'],
  [{ runsOutInDays: 0 }, 'B'],
  [{ marginMax: 0 }, 'D'],
  [{ marginMin: 9, marginMax: 9 }, 'A'],
  [{ tags: 'solar' }, 'A'],
  [{ tags: 'cafe, SOLAR' }, 'A'],
  [{ tags: 'cafe, solaris' }, ''],
  [{ nickname: 'eclu' }, 'D'],
  [{ search: 'crm-7' }, 'D'],
  [{ status: 'online', clientId: 'none' }, 'A'],
])('answers %o with %s', (query, expected) => {
  const found = table.find(fleetQuerySchema.parse(query), { now, statusOf: (line) => line.status });
  expect(found.map(({ row }) => row.serviceLineNumber).join('')).toBe(expected);
});
