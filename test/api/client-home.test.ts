import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { getClientHome } from '#shared/client-home/contracts';
import { assignUser, unassignUser } from '#shared/clients/contracts';
import { createCreditNote, listInvoices } from '#shared/invoices/contracts';
import { writeOffInvoice } from '#shared/payments/contracts';
import { getAccountStatement, getClientAccount } from '#shared/receivables/contracts';
import {
  getReportMail,
  getServiceReport,
  getServiceReportCsv,
  getServiceReportPdf,
  setReportMail,
} from '#shared/service-report/contracts';
import { DAY, HOUR } from '#shared/time/durations';
import { BRAND, MONTH_PORTAL, setUpMonth } from '../support/client-month';
import { invoiceFor } from '../support/invoices';
import { mailTo } from '../support/mail';
import { hasPoppler, pagesOf } from '../support/pdf';
import { usePortal } from '../support/portal';

const portal = usePortal(MONTH_PORTAL);
const asAlpha = (operation, input) => portal.as('alpha@example.com')(operation, input);
const asBeta = (operation, input) => portal.as('beta@example.com')(operation, input);
let alpha, beta, clinic, depot, moved;

beforeAll(async () => {
  ({ alpha, beta, clinic, depot, moved } = await setUpMonth(portal));
}, 120_000);

describe('the client home', () => {
  it('says which sites are down and which run low', async () => {
    expect(await asAlpha(getClientHome, { clientId: alpha })).toMatchObject({
      sites: { total: 2, up: 1, down: 1, unknown: 0 },
      down: [depot],
      usage: { totalGb: 95, missingSites: 0 },
      uptime: { outageCount: 2, unknownMs: 0 },
      lowCount: 1,
      low: [{ ...clinic, usedGb: 90, allowanceGb: 100, renewsAt: '2027-04-01T00:00:00.000Z' }],
    });
  });

  it('counts a line that changed hands from that moment', async () => {
    expect(await asBeta(getClientHome, { clientId: beta })).toMatchObject({
      sites: { total: 1, up: 1 },
      usage: { totalGb: 8 },
      uptime: { downMs: 3 * HOUR, outageCount: 1 },
      low: [],
    });
  });

  it('takes at most 10 read units when warm', async () => {
    const read = () => asAlpha(getClientHome, { clientId: alpha });
    await read();
    expect((await portal.measure(read)).readUnits).toBeLessThanOrEqual(10);
  });
});

describe('the service report', () => {
  it('gives last month by site and cost centre, up to the handover of a line', async () => {
    const report = await asAlpha(getServiceReport, { clientId: alpha });
    const watched = (27 + 27 + 13.5) * DAY;
    expect(report).toMatchObject({
      month: '2027-02',
      months: ['2027-03', '2027-02', '2027-01', '2026-12'],
      isComplete: true,
      totals: {
        siteCount: 3,
        totalGb: 71.5,
        upMs: watched - 3 * HOUR,
        downMs: 3 * HOUR,
        unknownMs: 3 * DAY,
        outageCount: 2,
        uptimePercent: 99.814,
      },
      costCentres: [
        { costCentre: 'Health', siteCount: 1, totalGb: 30.5, downMs: HOUR },
        { costCentre: 'Stores', siteCount: 1, totalGb: 40, uptimePercent: 100 },
        { costCentre: null, siteCount: 1, totalGb: 1, downMs: 2 * HOUR },
      ],
    });
    const names = report.items.map((site) => site.name);
    expect(names).toEqual(['Hill Clinic', '=River Depot', moved.serviceLineNumber]);
  });

  it("gives the line's next client the rest, without the day on which it changed hands", async () => {
    expect(await asBeta(getServiceReport, { clientId: beta })).toMatchObject({
      months: ['2027-03', '2027-02'],
      items: [{ name: 'Beta Orchard', costCentre: 'Beta Fruit', totalGb: 4, downMs: 3 * HOUR }],
    });
    const earlier = await asBeta(getServiceReport, { clientId: beta, month: '2027-01' });
    expect(earlier).toMatchObject({ items: [], totals: { totalGb: null, uptimePercent: null } });
  });

  it.each(['2027-04', '2026-02'])('refuses %s, and names the months that it has', async (month) => {
    await expect(asAlpha(getServiceReport, { clientId: alpha, month })).rejects.toMatchObject({
      status: 400,
      fields: { month: 'Give a month from 2026-03 to 2027-03' },
    });
  });

  it('is a CSV file in which no name runs as a formula', async () => {
    const { name, bytes } = await asAlpha(getServiceReportCsv, { clientId: alpha });
    expect(name).toBe('Service-report-Alpha-Mining-2027-02.csv');
    expect(Buffer.from(bytes).toString().split('\r\n').slice(1, 3)).toEqual([
      `2027-02,Health,Hill Clinic,${clinic.serviceLineNumber},30.5,30.5,0,99.845,1,38820,60,1440,0`,
      `2027-02,Stores,"'=River Depot",${depot.serviceLineNumber},40,40,0,100,0,38880,0,1440,0`,
    ]);
  });

  it.skipIf(!hasPoppler)(
    'is a PDF with each outage, and no cause from before a handover',
    async () => {
      const textFor = async (call, clientId) =>
        pagesOf((await call(getServiceReportPdf, { clientId })).bytes).join('');
      const ofAlpha = await textFor(asAlpha, alpha);
      expect(ofAlpha).toContain('Health 30.50 99.845% 1 1 h 0 min 3.6%');
      expect(ofAlpha).toMatch(/15 Feb 2027, 10:00 .*power.* 2 h 0 min/i);
      expect(await textFor(asBeta, beta)).toContain(
        '15 Feb 2027, 12:00 Beta Orchard Offline 3 h 0 min',
      );
    },
  );
});

describe("a manager's invoices", () => {
  let invoice;
  beforeAll(async () => {
    invoice = await invoiceFor(portal, alpha, '100', '20');
    await invoiceFor(portal, beta, '999');
    const { invoiceId, lines } = invoice;
    const requestId = randomUUID();
    const lineIds = [lines[1].lineId];
    await portal.admin(createCreditNote, { requestId, invoiceId, lineIds, reason: 'Returned' });
    const writeOff = { clientId: alpha, invoiceId, amount: '15', reason: 'Not worth chasing' };
    await portal.admin(writeOffInvoice, { requestId: randomUUID(), ...writeOff });
  });

  it('are those of the clients that they manage, and of no other', async () => {
    const { userId } = await portal.addUser('both@example.com', 'client', [alpha], 'manager');
    await portal.admin(assignUser, { clientId: beta, userId, level: 'operator' });
    const call = portal.as('both@example.com');
    const { items } = await call(listInvoices, {});
    expect(items.map(({ total }) => total).sort()).toEqual(['138.00', '23.00']);
    await expect(call(listInvoices, { clientId: beta })).rejects.toMatchObject({ status: 403 });
  });

  it('come with a link for what is left to pay, and the bank details', async () => {
    expect(await asAlpha(getClientAccount, { clientId: alpha })).toMatchObject({
      openInvoices: [{ paymentLink: `https://pay.example.com/${invoice.number}?a=100.00` }],
      bankDetails: BRAND.bankDetails,
    });
  });

  it('do not say why a debt was written off', async () => {
    const lastEntryFor = async (call) =>
      (await call(getAccountStatement, { clientId: alpha, currency: 'USD' })).items.at(-1)
        .description;
    expect(await lastEntryFor(asAlpha)).toBe(`${invoice.number} written off`);
    expect(await lastEntryFor(portal.admin)).toBe(
      `${invoice.number} written off: Not worth chasing`,
    );
  });
});

describe('a month later', () => {
  const portal = usePortal(MONTH_PORTAL);

  it('e-mails the report once a month, to those who want it and may still see it', async () => {
    const { alpha, beta } = await setUpMonth(portal);
    const reportsTo = (name) =>
      mailTo(portal, `${name}@example.com`).filter(({ subject }) =>
        subject.startsWith('Service r'),
      );
    const { userId } = await portal.addUser('left@example.com', 'client', [alpha], 'viewer');
    const choose = (name, clientId, isOn) =>
      portal.as(`${name}@example.com`)(setReportMail, { clientId, isOn });
    expect(await choose('alpha', alpha, true)).toMatchObject({ isOn: true, nextMonth: '2027-03' });
    await choose('left', alpha, true);
    await portal.admin(unassignUser, { clientId: alpha, userId });
    await choose('beta', beta, true);
    await choose('beta', beta, false);

    portal.clock.set(Date.UTC(2027, 3, 1, 23));
    await portal.fire('service-reports');
    expect(reportsTo('alpha')).toEqual([]);

    portal.clock.advance(2 * HOUR);
    await choose('alpha', alpha, true);
    await portal.fire('service-reports');
    await portal.fire('service-reports');
    const [mail, ...repeats] = reportsTo('alpha');
    expect([...repeats, ...reportsTo('left'), ...reportsTo('beta')]).toEqual([]);
    expect(mail.subject).toBe('Service report for March 2027: Alpha Mining');
    expect(mail.text).toContain('Data used: 95.00 GB');
    expect(mail.text).toContain(`${portal.origin}/service-report?client=${alpha}`);
    expect(mail.attachments.map(({ name }) => name)).toEqual([
      'Service-report-Alpha-Mining-2027-03.pdf',
      'Service-report-Alpha-Mining-2027-03.csv',
    ]);
    expect(await portal.as('alpha@example.com')(getReportMail, { clientId: alpha })).toMatchObject({
      nextMonth: '2027-04',
      last: { month: '2027-03', status: 'sent' },
    });
  });
});
