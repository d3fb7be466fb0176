import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { acknowledgeRow, listAttention, reopenRow } from '#shared/attention/contracts';
import * as figures from '#shared/client-figures/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { setSchedule } from '#shared/downtime/contracts';
import { renameLine, topUpLine } from '#shared/line-actions/contracts';
import * as notes from '#shared/notes/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { writeOffInvoice } from '#shared/payments/contracts';
import { setIpPolicy } from '#shared/telemetry/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { getClientTimeline, getLineTimeline } from '#shared/timeline/contracts';
import { getLineUsage, refreshLineUsage } from '#shared/usage/contracts';
import { restoreLine, silenceLine } from '../../infra/simulator/conditions';
import { runChecks } from '../support/notices';
import { ADMIN, usePortal } from '../support/portal';
import { addBilledClient, invoice, pay } from '../support/receivables';

const portal = usePortal({ lines: 14, now: '2027-03-10T08:00:00Z' });
const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const TECH = 'tech@example.com';

async function clientWith(name, positions, level = 'manager') {
  const clientId = await addBilledClient(portal, name);
  const email = `${name.toLowerCase()}@example.com`;
  await portal.addUser(email, 'client', [clientId], level);
  for (const position of positions) await assign({ clientId }, position);
  return { of: { clientId }, clientId, email };
}

function assign({ clientId }, position, effectiveAt = undefined) {
  const serviceLineNumbers = [lineAt(position).serviceLineNumber];
  return portal.admin(assignLines, { clientId, serviceLineNumbers, effectiveAt });
}

function note(of, text, fields = {}) {
  const operation = of.serviceLineNumber ? notes.addLineNote : notes.addClientNote;
  return portal.admin(operation, { ...of, requestId: randomUUID(), text, ...fields });
}

/** Every page of a line's or a client's timeline. */
async function timeline(email, of, kind = undefined) {
  const operation = of.serviceLineNumber ? getLineTimeline : getClientTimeline;
  const entries = [];
  let cursor;
  do {
    const page = await portal.as(email)(operation, { ...of, kind, cursor });
    entries.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return entries;
}

const told = async (...asked) =>
  (await timeline(...asked)).map((entry) => entry.note?.text ?? entry.title);

beforeAll(async () => {
  await portal.addUser(TECH, 'tech_admin');
  await portal.passTime(6 * MINUTE);
});
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(MINUTE);
});

describe('a note', () => {
  it('is internal until shared, and leaves both timelines when deleted', async () => {
    const { of, email } = await clientWith('Noted', [1]);
    const { noteId } = await note(lineAt(1), 'Gate code 1234');
    await note(of, 'Welcome', { isShared: true });
    const seenBy = async (who) => [await told(who, lineAt(1), 'note'), await told(who, of, 'note')];
    const everything = [['Gate code 1234'], ['Welcome', 'Gate code 1234']];
    expect(await seenBy(TECH)).toEqual(everything);
    expect(await seenBy(email)).toEqual([[], ['Welcome']]);

    await portal.admin(notes.shareNote, { noteId, isShared: true });
    expect(await seenBy(email)).toEqual(everything);
    await portal.admin(notes.shareNote, { noteId, isShared: false });
    expect(await seenBy(email)).toEqual([[], ['Welcome']]);
    await portal.admin(notes.deleteNote, { noteId });
    expect(await seenBy(TECH)).toEqual([[], ['Welcome']]);
  });

  it('is saved once however often it is sent, and a late repeat does not undo its deletion', async () => {
    const { of } = await clientWith('Repeated', []);
    const once = { requestId: randomUUID() };
    const [{ noteId }] = await Promise.all([1, 2, 3].map(() => note(of, 'Once', once)));
    expect(await told(ADMIN, of, 'note')).toEqual(['Once']);
    await expect(note(of, 'Other', once)).rejects.toMatchObject({ status: 409 });
    await portal.admin(notes.deleteNote, { noteId });
    await note(of, 'Once', once);
    expect(await told(ADMIN, of, 'note')).toEqual([]);
  });

  it('is not shared with nobody, or with another client than the screen showed', async () => {
    await expect(note(lineAt(7), 'Hello', { isShared: true })).rejects.toThrow('has no client');
    const { clientId } = await clientWith('Shown', []);
    await clientWith('Holder', [7]);
    const stale = note(lineAt(7), 'Hello', { isShared: true, clientId });
    await expect(stale).rejects.toThrow('another client now');
    expect(await told(ADMIN, lineAt(7), 'note')).toEqual([]);
  });

  it('made in Needs Attention outlasts its row, and stays internal', async () => {
    const { of, email } = await clientWith('Troubled', [6]);
    await portal.passTime(0);
    const { items } = await portal.admin(listAttention, { kind: 'down', search: 'Troubled' });
    const { rowId } = items[0];
    await portal.admin(acknowledgeRow, { rowId, note: 'Generator is out' });
    await portal.admin(acknowledgeRow, { rowId, note: 'Generator is out', snoozeHours: 1 });
    await portal.admin(reopenRow, { rowId });
    const kept = [{ title: 'Note in Needs Attention', note: { text: 'Generator is out' } }];
    expect(await timeline(TECH, lineAt(6), 'note')).toMatchObject(kept);
    expect(await timeline(TECH, of, 'note')).toMatchObject(kept);
    expect(await timeline(email, lineAt(6), 'note')).toEqual([]);

    const problems = await portal.as(TECH)(figures.listClientProblems, of);
    expect(problems.items.map((row) => row.rowId)).toContain(rowId);
    expect(new Set(problems.items.map((row) => row.clientName))).toEqual(new Set(['Troubled']));
  });
});

describe('a timeline', () => {
  it('tells a day in order, with costs and names for those who may see them', async () => {
    const { of, clientId, email } = await clientWith('Busy', [0]);
    const line = lineAt(0);
    const recipient = { offlineMinutes: 5, kinds: ['offline'] };
    await portal.admin(addEmailRecipient, { ...recipient, address: email, clientId });
    await portal.admin(addEmailRecipient, { ...recipient, address: 'noc@example.com' });
    await portal.admin(topUpLine, { ...line, purchaseId: randomUUID(), count: 2 });
    await portal.as(email)(setIpPolicy, { ...line, publicIp: true });
    await portal.passTime(0);
    const from = portal.clock.now();
    silenceLine(portal.store, line.serviceLineNumber, from);
    await runChecks(portal, 7, 2, 2, 2, 2);
    expect(await timeline(email, line, 'outage')).toMatchObject([{ problem: 'ongoing' }]);
    await portal.passTime(from + 20 * MINUTE - portal.clock.now());
    restoreLine(portal.store, line.serviceLineNumber, from + 20 * MINUTE);
    await portal.passTime(2 * MINUTE);

    const day = ['Offline for 20 min', 'Notice sent', 'Public IP on', 'Top-up of 100 GB'];
    expect(await told(email, line)).toEqual([...day, 'Line assigned']);
    expect(await told(email, of)).toEqual([...day, 'Line assigned']);
    expect((await told(TECH, line, 'notice')).sort()).toEqual([
      `Notice sent to ${email}`,
      'Notice sent to noc@example.com',
    ]);
    expect(await timeline(ADMIN, line, 'purchase')).toMatchObject([
      { detail: "Starlink's price: $50.00.", by: ADMIN },
    ]);
    expect(await told(TECH, line, 'assignment')).toEqual(['Assigned to Busy']);
    for (const subject of [line, of]) {
      expect(JSON.stringify(await timeline(TECH, subject))).not.toContain('$50');
      expect(JSON.stringify(await timeline(email, subject))).not.toMatch(/\$50|admin@|noc@/);
    }
    const { uptime } = await portal.as(TECH)(figures.getClientService, of);
    expect(uptime.outageCount).toBe(1);
    expect(Math.round(uptime.downMs / MINUTE)).toBe(20);
  });

  it('marks a purchase that was refused or not confirmed, and lists a retried one once', async () => {
    const { of, email } = await clientWith('Unlucky', [8]);
    const order = { ...lineAt(8), purchaseId: randomUUID(), count: 1 };
    const outcomes = async (who, subject) =>
      (await timeline(who, subject, 'purchase')).map(({ problem }) => problem ?? 'done');
    portal.faults.add({ path: /top-up/, times: 1, effect: { refusal: 'Payment overdue' } });
    await expect(portal.admin(topUpLine, order)).rejects.toThrow('Payment overdue');
    expect([await outcomes(ADMIN, of), await outcomes(email, of)]).toEqual([['refused'], []]);

    await portal.admin(topUpLine, order);
    portal.faults.add({ path: /top-up/, times: 1, effect: { status: 500 } });
    await expect(portal.admin(topUpLine, { ...order, purchaseId: randomUUID() })).rejects.toThrow(
      'confirm',
    );
    expect(await outcomes(ADMIN, of)).toEqual(['unconfirmed', 'done']);
    expect(await outcomes(email, lineAt(8))).toEqual(['unconfirmed', 'done']);
  });

  it("shows neither client the other's time with a line, even if the handover is backdated", async () => {
    const line = lineAt(3);
    const first = await clientWith('First', [3]);
    const next = await clientWith('Next', []);
    await portal.passTime(0);
    const from = portal.clock.now();
    silenceLine(portal.store, line.serviceLineNumber, from);
    await portal.passTime(11 * MINUTE);
    await note(line, 'For First alone', { isShared: true });
    await portal.as(first.email)(setIpPolicy, { ...line, publicIp: true });
    const effectiveAt = toIso(from + 10 * MINUTE);
    await portal.admin(unassignLine, { ...first.of, ...line, effectiveAt });
    await assign(next, 3, effectiveAt);
    await portal.admin(renameLine, { ...line, nickname: 'Secret of Next' });
    await portal.passTime(from + 40 * MINUTE - portal.clock.now());
    restoreLine(portal.store, line.serviceLineNumber, from + 40 * MINUTE);
    await portal.passTime(2 * MINUTE);

    const ofNext = ['Offline for 30 min', 'New name: Secret of Next', 'Line assigned'];
    expect(await told(next.email, line)).toEqual(ofNext);
    expect(await told(next.email, next.of)).toEqual(ofNext);
    expect(await told(first.email, first.of)).toEqual([
      'Public IP on',
      'For First alone',
      'Line unassigned',
      'Offline for 10 min',
      'Line assigned',
    ]);
    expect(JSON.stringify(await timeline(first.email, first.of))).not.toContain('Secret');
    await expect(timeline(first.email, line)).rejects.toMatchObject({ status: 404 });
    expect(await told(TECH, line, 'outage')).toEqual(['Offline for 40 min']);
  });

  it('leaves out downtime that was expected', async () => {
    const { of } = await clientWith('Backup', [13]);
    await portal.passTime(0);
    await portal.admin(setSchedule, { ...lineAt(13), schedule: { type: 'on_demand' } });
    const from = portal.clock.now() + MINUTE;
    silenceLine(portal.store, lineAt(13).serviceLineNumber, from, from + 10 * MINUTE);
    await portal.passTime(8 * MINUTE);
    expect(await told(ADMIN, lineAt(13), 'outage')).toEqual([]);
    await portal.passTime(5 * MINUTE);
    expect(await told(ADMIN, lineAt(13), 'outage')).toEqual([]);
    expect(await told(ADMIN, of, 'outage')).toEqual([]);
    const { uptime } = await portal.admin(figures.getClientService, of);
    expect(Math.round(uptime.expectedMs / MINUTE)).toBe(10);
  });

  it('has invoices and payments for finance and managers only, and write-offs for finance', async () => {
    const { of, clientId, email } = await clientWith('Billed', []);
    await portal.addUser('operator@example.com', 'client', [clientId], 'operator');
    const { invoiceId, number } = await invoice(portal, clientId, '100');
    await pay(portal, clientId, '30');
    const writeOff = { requestId: randomUUID(), clientId, invoiceId, amount: '5', reason: 'Small' };
    await portal.admin(writeOffInvoice, writeOff);
    const billing = ['Payment of $30.00', `Invoice ${number} for $100.00`];
    expect(await told(ADMIN, of, 'billing')).toEqual(['$5.00 written off', ...billing]);
    expect(await told(email, of)).toEqual(billing);
    expect(await told('operator@example.com', of)).toEqual([]);
    expect(await told(TECH, of)).toEqual(['Client added']);
  });

  it('pages through long notes and many commands at 25 read units a request', async () => {
    const { of } = await clientWith('Talkative', [9]);
    const written = [];
    for (let count = 0; count < 20; count++) {
      portal.clock.advance(MINUTE);
      written.unshift((await note(lineAt(9), `${count} `.padEnd(2000, 'x'))).text);
      await portal.admin(renameLine, { ...lineAt(9), nickname: `Name ${count}` });
      written.unshift(`New name: Name ${count}`);
    }
    await portal.sync();
    const subjects = [
      [getLineTimeline, lineAt(9)],
      [getClientTimeline, of],
    ];
    for (const [operation, subject] of subjects) {
      const all = await told(ADMIN, subject);
      expect(all.filter((text) => /^(\d+ x|New name)/.test(text))).toEqual(written);
      const { readUnits } = await portal.measure(() => portal.admin(operation, subject));
      expect(readUnits).toBeLessThanOrEqual(25);
    }
  });

  it('refuses a cursor that it did not give out', async () => {
    const asked = portal.admin(getLineTimeline, { ...lineAt(0), cursor: 'nonsense' });
    await expect(asked).rejects.toMatchObject({
      status: 400,
      fields: { cursor: expect.any(String) },
    });
  });
});

describe("a client's figures", () => {
  it("add up its own lines' current cycles", async () => {
    const { of } = await clientWith('Thirsty', [10, 11]);
    let expected = 0;
    for (const position of [10, 11, 12]) await portal.admin(refreshLineUsage, lineAt(position));
    for (const position of [10, 11]) {
      expected += (await portal.admin(getLineUsage, lineAt(position))).cycles[0].totalGb;
    }
    expect(expected).toBeGreaterThan(0);
    expect(await portal.admin(figures.getClientService, of)).toMatchObject({
      usedGb: expect.closeTo(expected, 2),
      measuredLines: 2,
    });
    const { readUnits } = await portal.measure(() => portal.admin(figures.getClientService, of));
    expect(readUnits).toBeLessThanOrEqual(25);
    expect(await told(ADMIN, of, 'assignment')).toEqual(['2 lines assigned']);
  });
});

describe('months later', () => {
  it('a line still has its outage, the client only its debt, and revenue lapses after a year', async () => {
    const { of, clientId } = await clientWith('Late', [2]);
    await invoice(portal, clientId, '200');
    await pay(portal, clientId, '50');
    await portal.passTime(0);
    const from = portal.clock.now();
    silenceLine(portal.store, lineAt(2).serviceLineNumber, from, from + 10 * MINUTE);
    await portal.passTime(12 * MINUTE);
    portal.clock.advance(60 * DAY);
    await invoice(portal, clientId, '10');

    expect(await told(ADMIN, lineAt(2), 'outage')).toEqual(['Offline for 10 min']);
    expect(await told(ADMIN, of, 'outage')).toEqual([]);
    const { readUnits } = await portal.measure(() => portal.admin(getLineTimeline, lineAt(2)));
    expect(readUnits).toBeLessThanOrEqual(25);
    const usd = (amount) => [{ amount, currency: 'USD' }];
    expect(await portal.admin(figures.getClientMoney, of)).toMatchObject({
      owed: usd('160.00'),
      overdue: usd('150.00'),
      revenue: usd('210.00'),
      margin: null,
    });
    portal.clock.advance(320 * DAY);
    expect((await portal.admin(figures.getClientMoney, of)).revenue).toEqual(usd('10.00'));
    // The collector catches up, so that no other test meets the backlog.
    await portal.passTime(0);
  });
});
