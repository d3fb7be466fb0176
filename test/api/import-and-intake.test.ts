import { expect, it } from 'vitest';
import { listClients, unassignLine } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { exportClients, importClients } from '#shared/imports/contracts';
import { listPriceItems } from '#shared/pricing/contracts';
import { getRequest } from '#shared/requests/contracts';
import { draftStatements } from '#shared/statements/contracts';
import { toIso } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { ODD_LINES } from '../../infra/simulator/demo/fleet';
import { lines } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';
import { lineRequest, outcomeOf, senderOf } from '../support/requests';
import { calculate, rowsOf } from '../support/statements';

const portal = usePortal({ lines: 8, environment: { DEFAULT_UNLOCKING_ACTION: 'resume_service' } });

it('changes nothing more when a file is imported again', async () => {
  const [first, second] = portal.lines.map((line) => line.serviceLineNumber);
  const rows = [
    { name: 'Example Lodges', serviceLineNumber: first, effectiveDate: '2025-01-15' },
    { name: 'example lodges', serviceLineNumber: second },
    { name: 'Example Mines' },
    { name: 'Example Mines', serviceLineNumber: first },
  ];
  const run = async () =>
    (await portal.admin(importClients, { dryRun: false, rows })).results.map(
      ({ createsClient, assignsLine, error }) => error ?? [createsClient, assignsLine],
    );
  const stored = async () => ({
    clients: (await portal.admin(listClients)).items,
    audit: await portal.storedItems('AUDIT'),
  });
  const taken = 'This service line is already assigned to a client';
  const earlier = (await stored()).clients.length;

  expect(await run()).toEqual([[true, true], [false, true], [true, false], taken]);
  expect((await portal.admin(getLine, portal.lines[1])).clientName).toBe('Example Lodges');
  const before = await stored();
  expect(before.clients).toHaveLength(earlier + 2);

  expect(await run()).toEqual([[false, false], [false, false], [false, false], taken]);
  expect(await stored()).toEqual(before);
});

it('prices lines once, and bills them at that price from their assignment', async () => {
  const rows = [5, 6].map((at) => ({
    name: 'Example Schools',
    serviceLineNumber: portal.lines[at].serviceLineNumber,
    effectiveDate: '2025-01-15',
    monthlyPrice: '149.5',
    priceCurrency: 'USD',
  }));
  const run = async (given, email = ADMIN, dryRun = false) =>
    (await portal.as(email)(importClients, { dryRun, rows: given })).results.map(
      ({ setsPrice, error, warnings }) => error ?? warnings[0] ?? setsPrice ?? false,
    );
  await portal.addUser('tech@example.com', 'tech_admin');
  expect(await run([rows[0]], 'tech@example.com')).toEqual([expect.stringContaining('Finance')]);
  expect(await run(rows, ADMIN, true)).toEqual([true, true]);
  expect((await portal.admin(listPriceItems)).items).toEqual([]);

  expect(await run(rows)).toEqual([true, true]);
  expect(await run(rows)).toEqual([false, false]);
  expect(await run([{ ...rows[0], monthlyPrice: '99' }])).toEqual([
    expect.stringContaining('keeps its own'),
  ]);
  expect((await portal.admin(listPriceItems)).items).toMatchObject([{ price: '149.50' }]);

  await portal.admin(refreshLineUsage, portal.lines[5]);
  await portal.settle();
  const lastMonth = toIso(new Date(portal.clock.now()).setUTCDate(0)).slice(0, 7);
  await calculate(portal, draftStatements, lastMonth);
  const billed = (await rowsOf(portal, lastMonth)).filter(
    (row) => row.serviceLineNumber === rows[0].serviceLineNumber && row.unitPrice !== null,
  );
  expect(billed).toMatchObject([{ description: 'Starlink service', amount: '149.50' }]);
});

it('exports rows that carry a client and its assignments back in', async () => {
  const { serviceLineNumber } = portal.lines[2];
  const row = {
    name: 'Example Ferries',
    contactPhone: '555.123.4567',
    serviceLineNumber,
    effectiveDate: '2025-03-14T09:30:00.000Z',
  };
  await portal.admin(importClients, { dryRun: false, rows: [row] });
  const { items } = await portal.admin(exportClients, { search: 'ferries' });
  expect(items).toEqual([
    { ...row, contactPhone: '555 123 4567', contactEmail: '', notes: '', lineCount: 1 },
  ]);

  const other = {
    name: 'Example  Ferries',
    notes: 'New',
    serviceLineNumber: portal.lines[3].serviceLineNumber,
  };
  const rows = [...items, other, { ...other, effectiveDate: '2025-02-30' }];
  expect((await portal.admin(importClients, { dryRun: true, rows })).results).toMatchObject([
    { createsClient: false, assignsLine: false, warnings: [], error: null },
    { createsClient: false, warnings: [expect.stringContaining('keeps its details')] },
    { error: 'Write the effective date as YYYY-MM-DD' },
  ]);
});

it('moves a line on the day that its last client gave it up', async () => {
  const { serviceLineNumber } = portal.lines[4];
  const { clientId } = await portal.addClient('Example Leavers', [portal.lines[4]]);
  await portal.admin(unassignLine, { clientId, serviceLineNumber });
  const effectiveDate = new Date(portal.clock.now()).toISOString().slice(0, 10);
  const rows = [{ name: 'Example Arrivals', serviceLineNumber, effectiveDate }];
  const { results } = await portal.admin(importClients, { dryRun: false, rows });
  expect(results).toMatchObject([{ assignsLine: true, error: null }]);
});

it("gives an unlocking the deployment's default action, unless it names one", async () => {
  const cancelled = portal.lines[ODD_LINES.cancelled[0]];
  const unnamed = lineRequest('unlocking', cancelled);
  const named = lineRequest('unlocking', portal.lines[0], { action: 'release_kit' });
  const sender = senderOf(portal);
  await sender.send(unnamed);
  await sender.send(named);

  expect(await outcomeOf(portal, unnamed)).toMatchObject({
    status: 'completed',
    request: { action: 'resume_service' },
  });
  expect(lines(portal.store).get(cancelled.serviceLineNumber).active).toBe(true);
  expect(await portal.admin(getRequest, named)).toMatchObject({
    awaitingApproval: true,
    request: { action: 'release_kit' },
  });
});
