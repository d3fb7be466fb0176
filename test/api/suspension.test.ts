import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { listAttention } from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { createCreditNote } from '#shared/invoices/contracts';
import { endService, setOverage, topUpLine } from '#shared/line-actions/contracts';
import { saveOrganisation } from '#shared/organisation/contracts';
import { reversePayment, writeOffInvoice } from '#shared/payments/contracts';
import { setReminderHold, setReminderSchedule } from '#shared/reminders/contracts';
import * as suspension from '#shared/suspension/contracts';
import { addTerminal, listSpareTerminals } from '#shared/terminals/contracts';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { ORGANISATION } from '../support/invoices';
import { usePortal } from '../support/portal';
import {
  addDebtor,
  addProposed,
  CUT,
  dateIn,
  passDays,
  RULES,
  serviceOf,
} from '../support/suspension';

const portal = usePortal({ lines: 26 });
const { admin } = portal;

let taken = 12;
const freeLines = (count) => portal.lines.slice(taken, (taken += count));
const idOf = ({ serviceLineNumber }) => ({ serviceLineNumber });
const rowsAbout = async (id) =>
  (await admin(listAttention, { limit: 1000 })).items.filter((row) =>
    JSON.stringify(row).includes(id),
  );
const spareIds = async () =>
  (await admin(listSpareTerminals, idOf(portal.lines[0]))).items.map((kit) => kit.terminalId);

describe('reminders', () => {
  it('sends one in 24 runs, none during a promise or to an exempt client, and none once paid', async () => {
    const debtor = await addDebtor(portal, 'Reminded', []);
    const { clientId, invoice } = debtor;
    const countAfter = async (days) => {
      portal.clock.advance(days * DAY);
      await portal.fire('reminders');
      return debtor.mail().length;
    };
    await admin(setReminderSchedule, { isOn: true, days: [1, 3, 5, 7] });
    portal.clock.advance(13 * HOUR);
    for (let run = 0; run < 24; run++) await countAfter(1 / 24);
    expect(debtor.mail()).toMatchObject([
      { subject: `Reminder: invoice ${invoice.number} is overdue` },
    ]);
    expect(debtor.mail()[0].text).toContain('$115.00 unpaid');

    await admin(setReminderHold, { clientId, promisedOn: dateIn(portal, 1) });
    expect([await countAfter(1), await countAfter(1)]).toEqual([1, 2]);
    await admin(setReminderHold, { clientId, isExempt: true });
    expect(await countAfter(2)).toBe(2);
    await admin(setReminderHold, { clientId });
    await debtor.pay();
    expect(await countAfter(2)).toBe(2);
    await admin(setReminderSchedule, { isOn: false, days: [1] });
  });
});

describe('suspension', () => {
  it('warns, proposes, cuts all but a protected line, and restores on payment', async () => {
    const [line, clinic] = [portal.lines[2], ...freeLines(1)];
    await admin(setOverage, { ...idOf(line), isOptedIn: true });
    await admin(suspension.protectLine, { ...idOf(clinic), reason: 'Clinic' });
    const [before, clinicBefore] = [serviceOf(portal, line), serviceOf(portal, clinic)];
    const debtor = await addDebtor(portal, 'Late', [line, clinic]);
    await portal.addUser('customer@example.com', 'client', [debtor.clientId]);
    const ownView = async () =>
      (await portal.as('customer@example.com')(suspension.listOwnSuspensions, {})).items;

    await passDays(portal, 1);
    expect(debtor.mail()).toMatchObject([{ subject: expect.stringContaining(dateIn(portal, 2)) }]);
    await expect(debtor.approve()).rejects.toThrow('The warning gives the customer until');
    await passDays(portal, 2);
    expect(serviceOf(portal, line)).toEqual(before);
    expect(await rowsAbout(debtor.clientId)).toContainEqual(
      expect.objectContaining({
        detail: expect.stringMatching(/cut 1 site.*charging \$[\d,.]+ a month/),
      }),
    );

    await debtor.approve();
    expect([serviceOf(portal, line), serviceOf(portal, clinic)]).toEqual([CUT, clinicBefore]);
    expect((await admin(getLine, idOf(line))).status).toBe('suspended');
    expect(await ownView()).toMatchObject([
      { isSuspended: true, invoices: [{ balance: '115.00' }] },
    ]);
    expect(await rowsAbout(line.serviceLineNumber)).toEqual([]);
    const [device] = before.terminals;
    expect(await spareIds()).not.toContain(device);
    for (const [operation, input] of [
      [addTerminal, { ...idOf(clinic), device }],
      [addTerminal, { ...idOf(line), device }],
      [setOverage, { ...idOf(line), isOptedIn: true }],
      [topUpLine, { ...idOf(line), purchaseId: randomUUID(), count: 1 }],
    ]) {
      await expect(admin(operation, input)).rejects.toThrow('suspended');
    }

    await debtor.pay('100');
    await portal.fire('suspensions');
    expect(serviceOf(portal, line)).toEqual(CUT);
    await debtor.pay('15');
    await portal.fire('requests');
    expect(serviceOf(portal, line)).toEqual(before);
    expect((await admin(getLine, idOf(line))).status).not.toBe('suspended');
    expect(await ownView()).toEqual([]);
    expect(debtor.mail()).toHaveLength(2);
  });

  it('refuses an approval after a payment, and warns afresh if that is reversed', async () => {
    const [line] = freeLines(1);
    const debtor = await addProposed(portal, 'Bounced', [line]);
    const shown = await debtor.findCase();
    await expect(debtor.approve({ ...shown, sites: [] })).rejects.toThrow('have changed');
    const { paymentId } = await debtor.pay();
    await expect(debtor.approve(shown)).rejects.toMatchObject({ status: 409 });
    await portal.fire('suspensions');

    await admin(reversePayment, { paymentId, reason: 'Returned by the bank' });
    await portal.fire('suspensions');
    expect(await debtor.findCase()).toMatchObject({ stage: 'warned' });
    expect(debtor.mail()).toHaveLength(2);
    expect(serviceOf(portal, line).terminals).toHaveLength(1);
    await debtor.pay();
  });

  it('stops and undoes a cut when the payment comes halfway through', async () => {
    const lines = freeLines(2);
    const before = lines.map((line) => serviceOf(portal, line));
    const debtor = await addProposed(portal, 'Halfway', lines);
    const payAtFirstRemoval = async (call, proceed) => {
      if (JSON.stringify(call.input)?.includes('terminal.removed')) {
        portal.host.interceptors.delete(payAtFirstRemoval);
        await debtor.pay();
      }
      return proceed();
    };
    portal.host.interceptors.add(payAtFirstRemoval);
    portal.starlinkCalls.length = 0;
    await debtor.approve();
    expect(portal.starlinkCalls.filter(({ method }) => method === 'DELETE')).toHaveLength(1);
    expect(lines.map((line) => serviceOf(portal, line))).toEqual(before);
  });

  it("cuts by itself only on a working day of the organisation's, and restores on a credit", async () => {
    const [line] = freeLines(1);
    const before = serviceOf(portal, line);
    const debtor = await addProposed(portal, 'Automatic', [line]);
    // Friday at 12:00 UTC is Saturday in Auckland, and Sunday is its Monday.
    await admin(saveOrganisation, { ...ORGANISATION, timeZone: 'Pacific/Auckland' });
    portal.clock.advance(DAY + HOUR);
    const holidays = [dateIn(portal, 3)];
    await admin(suspension.setSuspensionRules, { ...RULES, needsApproval: false, holidays });
    await portal.settle();
    for (const days of [0, 1, 1]) await passDays(portal, days);
    expect(serviceOf(portal, line)).toEqual(before);
    await passDays(portal, 1);
    expect(serviceOf(portal, line)).toEqual(CUT);

    const { invoiceId } = debtor.invoice;
    await admin(createCreditNote, { invoiceId, requestId: randomUUID(), reason: 'Goodwill' });
    await portal.fire('suspensions');
    expect(serviceOf(portal, line)).toEqual(before);
    await admin(saveOrganisation, { ...ORGANISATION, timeZone: 'UTC' });
  });

  it('follows a suspended line that is written off, changes hands, ends or is protected', async () => {
    const lines = freeLines(4);
    const [moved, cancelled, vessel, kept] = lines;
    await admin(setOverage, { ...idOf(moved), isOptedIn: true });
    const before = lines.map((line) => serviceOf(portal, line));
    const debtor = await addProposed(portal, 'Leaver', lines);
    const { clientId, invoice } = debtor;
    await debtor.approve();
    const writeOff = { requestId: randomUUID(), clientId, invoiceId: invoice.invoiceId };
    await admin(writeOffInvoice, { ...writeOff, amount: '115', reason: 'Gone away' });
    await admin(unassignLine, { clientId, ...idOf(moved) });
    await portal.fire('suspensions');
    expect(lines.map((line) => serviceOf(portal, line))).toEqual([CUT, CUT, CUT, CUT]);

    portal.clock.advance(2 * MINUTE);
    const heir = await portal.addClient('Heir');
    await admin(assignLines, {
      clientId: heir.clientId,
      serviceLineNumbers: [moved.serviceLineNumber],
    });
    await admin(endService, { ...idOf(cancelled), endNow: true });
    await admin(suspension.protectLine, { ...idOf(vessel), reason: 'Vessel' });
    await portal.settle();
    expect(lines.map((line) => serviceOf(portal, line))).toEqual([
      { ...before[0], isOptedIn: false },
      CUT,
      before[2],
      CUT,
    ]);
    expect(await spareIds()).toContain(before[1].terminals[0]);

    const { caseId } = await debtor.findCase();
    await admin(suspension.liftSuspension, { clientId, caseId, promisedOn: dateIn(portal, 7) });
    await portal.settle();
    expect(serviceOf(portal, kept)).toEqual(before[3]);
  });

  it('cuts nobody who has not been warned, and says when a restore is refused', async () => {
    const [line] = freeLines(1);
    const debtor = await addDebtor(portal, 'Unreachable', [line], { billingEmails: [] });
    await passDays(portal, 3);
    await expect(debtor.approve()).rejects.toThrow('has not been warned');
    const { clientId, caseId } = await debtor.findCase();
    await admin(suspension.recordWarning, { clientId, caseId, warnedOn: dateIn(portal, -2) });
    await debtor.approve();
    expect(serviceOf(portal, line)).toEqual(CUT);

    const mend = portal.faults.add({
      method: 'POST',
      path: /user-terminals$/,
      effect: { refusal: 'No capacity' },
    });
    await debtor.pay();
    await portal.fire('suspensions');
    expect(await rowsAbout(line.serviceLineNumber)).toMatchObject([
      { detail: expect.stringContaining('No capacity') },
    ]);
    mend();
    await portal.fire('suspensions');
    expect(serviceOf(portal, line).terminals).toHaveLength(1);
  });
});
