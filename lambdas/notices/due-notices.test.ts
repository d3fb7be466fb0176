import { expect, it, vi } from 'vitest';
import { systemPrincipal } from '#shared/access/principal';
import type { Recipient } from '#shared/notices/contracts';
import { entriesOf } from '../attention/board';
import { findAll } from '../conditions/condition';
import { CONDITIONS } from '../conditions/list';
import type { Fleet } from '../lines/read-model';
import { digestOf, subjectOf, textOf } from './digest';
import { dueNotices } from './due-notices';
import { emptyRecord, type Told } from './told-store';
import { isStillTheirs } from './still-theirs';

const books = vi.hoisted(() => ({ facts: { unpaid: ['INV-7'] }, searches: 0 }));

// A condition that nothing else has heard of, about something that is not a line.
vi.mock('../conditions/list', async () => {
  const { defineCondition } = await import('../conditions/condition');
  const overdue = defineCondition({
    kind: 'overdue',
    isForClients: true,
    row: { label: 'Overdue', severity: 'bad', action: () => ({ label: 'Open', to: '/' }) },
    notice: { kind: 'overdue', choice: null, noun: 'invoice', state: 'overdue' },
    read: async () => books.facts,
    find: ({ unpaid }) => {
      books.searches++;
      return unpaid.map((id) => ({
        about: {
          subject: { type: 'invoice', id, name: id },
          clientId: 'acme',
          serviceLineNumber: null,
        },
        detail: 'It was due on Monday.',
        since: 0,
      }));
    },
  });
  return { CONDITIONS: [overdue] };
});

const fleet: Fleet = { lines: [], linesByNumber: new Map(), clients: new Map() };

async function check(clientId: string | null, unpaid: string[], told: Told = emptyRecord('').told) {
  books.facts = { unpaid };
  const recipient: Recipient = {
    recipientId: '',
    channel: 'email',
    address: 'someone@example.com',
    clientId,
    kinds: ['offline'],
    offlineMinutes: 10,
    createdAt: '',
  };
  const found = await findAll(CONDITIONS, {}, clientId ? 'client' : 'staff');
  return dueNotices(recipient, told, found, { now: 1, fleet, muted: new Set() });
}

it('tells a client of its invoice, and no other client', async () => {
  const { notices } = await check('acme', ['INV-7']);
  expect(subjectOf(digestOf(notices))).toBe('INV-7 is overdue');
  expect(textOf(digestOf(notices))).toBe('1 invoice overdue\n- INV-7\n  It was due on Monday.');
  expect(notices.map((notice) => isStillTheirs(notice, 'acme', fleet))).toEqual([true]);
  expect(notices.map((notice) => isStillTheirs(notice, 'other', fleet))).toEqual([false]);
  expect((await check('other', ['INV-7'])).notices).toEqual([]);
});

it('tells once while a condition lasts, and again if it returns', async () => {
  const first = await check(null, ['INV-7']);
  const lasting = await check(null, ['INV-7'], first.told);
  const paid = await check(null, [], lasting.told);
  const reversed = await check(null, ['INV-7'], paid.told);
  const counts = [first, lasting, paid, reversed].map(({ notices }) => notices.length);
  expect(counts).toEqual([1, 0, 0, 1]);
});

it('lists it in Needs Attention for its own client alone', async () => {
  books.facts = { unpaid: ['INV-7'] };
  const found = await findAll(CONDITIONS, {}, 'client');
  const labelsFor = (clientId: string) => {
    const caller = { ...systemPrincipal('Test'), clientIds: [clientId] };
    return found.flatMap((each) => entriesOf(each, caller)).map(({ row }) => row.label);
  };
  expect(labelsFor('acme')).toEqual(['Overdue']);
  expect(labelsFor('other')).toEqual([]);
});

it('searches once for each version of the facts', async () => {
  Object.assign(books, { facts: { unpaid: [] }, searches: 0 });
  await findAll(CONDITIONS, {}, 'staff');
  await findAll(CONDITIONS, {}, 'staff');
  expect(books.searches).toBe(1);
  books.facts = { unpaid: ['INV-8'] };
  await findAll(CONDITIONS, {}, 'staff');
  expect(books.searches).toBe(2);
});
