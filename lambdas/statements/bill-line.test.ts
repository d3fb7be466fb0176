import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addMonths, dayOf } from '#shared/statements/calendar';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { blankLine, mergeLine } from '../lines/merge-line';
import { billLine } from './bill-line';
import { daysByClient } from './held-days';
import { NO_ORDERS } from './line-orders';
import { periodOf } from './period';
import { priceBookOf } from './price-book';

const item = (itemId, price, currency = 'USD', billing = 'monthly') => ({
  itemId,
  name: itemId,
  price,
  currency,
  billing,
});
const book = priceBookOf({
  items: [item('plan', '310'), item('yen', '1000', 'JPY'), item('gb', '1', 'USD', 'one_off')],
  products: [
    {
      accountNumber: 'A',
      productId: 'P',
      price: '31',
      currency: 'USD',
      dataBlocks: [],
      topUp: null,
    },
  ],
  defaults: [
    { productKey: 'plan:P', itemId: 'plan' },
    { productKey: 'overage:P', itemId: 'gb' },
  ],
  clientPrices: [],
  rates: [],
  markups: [],
  clientTerms: [],
  earlyEnd: 'last_day',
});

const cycleOf = (start, end, fields = {}) => ({
  start: Date.parse(start),
  end: Date.parse(end),
  totals: [0, 0, 0, 0],
  days: [],
  productId: null,
  currency: 'USD',
  overageLines: [],
  blocks: [],
  ...fields,
});
const held = (clientId, from, to = null) => ({ clientId, from, to });

function bill(month, { line = {}, first = month, ...facts }) {
  const assignments = [held('a', '2026-01-01')];
  const whole = { ...blankLine('A', 'SL-1', 0), productId: 'P', assignments, ...line };
  const period = periodOf(month, first, Date.parse('2030-01-01'));
  const none = { attachments: [], purchases: [], earlierPlans: [], sharedBlocks: new Map() };
  return billLine({ ...none, orders: NO_ORDERS, ...facts, line: whole }, period, book);
}
const amounts = ({ rows }) => rows.map((row) => `${row.clientId} ${row.amount}`);

describe('a line', () => {
  const march = cycleOf('2027-03-01', '2027-04-01');
  const split = [held('a', '2026-01-01', '2027-03-11'), held('b', '2027-03-11')];

  it('gives each day to exactly one client, whenever it changes hands', () => {
    const hours = fc.array(fc.integer({ min: 0, max: 24 * 31 }), { maxLength: 8 });
    const property = fc.property(hours, (handovers) => {
      const times = [0, ...handovers.sort((a, b) => a - b)].map((hour) => toIso(hour * HOUR));
      const assignments = times.map((from, at) => held(`c${at % 3}`, from, times[at + 1] ?? null));
      const days = [...daysByClient(assignments, { start: 0, end: 30 }).values()].flat();
      expect(days.sort((a, b) => a - b)).toEqual([...Array(30).keys()]);
    });
    fc.assert(property);
  });

  it('is not billed twice for a day when its bill day moves or cycles overlap', () => {
    const { tally } = bill('2027-03', { cycles: [march] });
    const cycles = [cycleOf('2027-03-01', '2027-04-05'), cycleOf('2027-04-03', '2027-04-30')];
    const { rows } = bill('2027-04', { cycles, tally, first: '2027-03' });
    expect(rows.map((row) => row.daysHeld)).toEqual([4, 25]);
  });

  describe('that was cancelled on March 10, for a client who pays to the last day,', () => {
    const ended = { active: false, endDate: '2027-03-10T12:00Z' };
    const seenAt = (at, reported = { active: true, endDate: null }) => {
      const observation = { at: Date.parse(at), line: reported, terminals: [] };
      const stored = { ...blankLine('A', 'SL-1', 0), ...ended };
      const { active, endDate, pauses } = mergeLine(stored, observation);
      return { active, endDate, pauses };
    };

    it.each([
      ['stays so', seenAt('2027-04-02', ended), '100.00'],
      ['is resumed before the month is closed', seenAt('2027-04-02'), '100.00'],
      ['is resumed on March 22', seenAt('2027-03-22T15:00Z'), '200.00'],
      ['is resumed the same day', seenAt('2027-03-10T13:00Z'), '310.00'],
      [
        'is next seen cancelled again',
        seenAt('2027-04-02', { active: false, endDate: '2027-03-30T09:00Z' }),
        '110.00',
      ],
    ])('and %s is billed for its days of service', (_name, line, amount) => {
      expect(amounts(bill('2027-03', { cycles: [march], line }))).toEqual([`a ${amount}`]);
    });

    it('is not billed for cycles in the gap that Starlink reports after a resume', () => {
      const { tally } = bill('2027-03', { cycles: [march], line: ended });
      const cycles = ['2027-03', '2027-04', '2027-05', '2027-06'].map((month) =>
        cycleOf(month, addMonths(month, 1)),
      );
      const line = seenAt('2027-06-16T08:00Z');
      const june = bill('2027-06', { cycles, line, tally, first: '2027-03' });
      expect(amounts(june)).toEqual(['a 155.00']);
    });
  });

  it('offers one correction, and bills nothing, if a cycle that version 0.1 billed has moved', () => {
    const { tally } = bill('2027-03', { cycles: [march] });
    delete tally.cycles[0].planCosts;
    const cycles = [cycleOf('2027-03-11', '2027-04-11')];
    const { rows, corrections } = bill('2027-04', { cycles, tally, first: '2027-03' });
    expect(rows).toEqual([]);
    expect(corrections).toMatchObject([{ changes: [{ amount: '-310.00' }, { amount: '310.00' }] }]);
  });

  it('is billed in full while it is active, whatever end date it carries', () => {
    const line = { active: true, endDate: '2027-02-10T12:00Z' };
    expect(amounts(bill('2027-03', { cycles: [march], line }))).toEqual(['a 310.00']);
  });

  it('charges overage to whoever used it', () => {
    const days = [
      [dayOf('2027-03-10'), [50, 2, 0, 0]],
      [dayOf('2027-03-11'), [6, 6, 0, 0]],
    ];
    const cycles = [{ ...march, days, overageLines: [{ overageGb: 8, price: '4' }] }];
    const billed = bill('2027-03', { cycles, line: { assignments: split } });
    expect(amounts(billed)).toEqual(['a 100.00', 'a 2.00', 'b 210.00', 'b 6.00']);
  });

  it('flags a top-up that it cannot date, in a cycle with two clients', () => {
    const block = {
      type: 'OneTimePurchase',
      productId: 'T',
      count: 1,
      totalGb: 5,
      totalPrice: '2',
    };
    const problems = (startDate) => {
      const cycles = [{ ...march, blocks: [{ ...block, startDate }] }];
      const { flags, rows } = bill('2027-03', { cycles, line: { assignments: split } });
      const topUp = rows.find((row) => row.kind === 'top_up');
      return [topUp.clientId, flags.some((flag) => flag.problem === 'undated_top_up')];
    };
    expect(problems(toIso(march.start))).toEqual(['a', true]);
    expect(problems(toIso(march.start + 20 * DAY))).toEqual(['b', false]);
  });

  it("takes an attached item in place of the plan's price, for its own client only", () => {
    const attached = { clientId: 'a', itemId: 'yen', billing: 'monthly', replacesPlan: true };
    const attachments = [{ ...attached, firstDay: '2027-03-06', lastDay: null }];
    const billed = bill('2027-03', { cycles: [march], attachments, line: { assignments: split } });
    expect(amounts(billed)).toEqual(['a 50.00', 'a 161', 'b 210.00']);
  });

  it('neither credits nor bills again a cycle that grows too old to revise', () => {
    const months = Array.from({ length: 16 }, (_, at) => addMonths('2027-01', at));
    const cycles = months.map((month) => cycleOf(month, addMonths(month, 1)));
    let tally;
    for (const month of months) {
      const billed = bill(month, { cycles, tally, first: months[0] });
      expect(amounts(billed)).toEqual(['a 310.00']);
      tally = billed.tally;
    }
    expect(tally.entries).toHaveLength(13);
  });
});
