import { expect, it } from 'vitest';
import { toIso } from '#shared/time/durations';
import { blankLine } from '../lines/merge-line';
import { outageEventsOf } from './outage-events';
import { newSpell } from './spell';

const line = { ...blankLine('ACC-1', 'SL-1', 0), clientId: 'new' };
const open = newSpell(line, 'offline', 1000, null);
const ended = { ...open, end: 5000 };

it.each([
  ['begins', null, open, ['outage.started']],
  ['ends', open, ended, ['outage.ended']],
  ['is read late, whole', null, ended, ['outage.started', 'outage.ended']],
  ['turns out to be none', open, null, ['outage.ended']],
  ['has its start moved', open, { ...open, start: 2000 }, []],
  ['is corrected after its end', ended, { ...ended, end: 4000 }, []],
  ['is only an idle time', null, newSpell(line, 'idle', 1000, null), []],
])('reports an outage that %s', (_case, before, after, types) => {
  expect(outageEventsOf({ before, after }, line, 9000).map(({ type }) => type)).toEqual(types);
});

it("keeps an earlier client's outage from the line's new client", () => {
  const clientFor = (handedOverAt) => {
    const from = toIso(handedOverAt);
    const assignments = [
      { assignmentId: 'a', clientId: 'old', from: toIso(0), to: from },
      { assignmentId: 'b', clientId: 'new', from, to: null },
    ];
    const [event] = outageEventsOf({ before: open, after: ended }, { ...line, assignments }, 9000);
    return event.clientId;
  };
  expect([clientFor(500), clientFor(2000)]).toEqual(['new', null]);
});

it.each([
  ['goes off at dusk', '01T17:59', null, true],
  ['is back at dawn', '01T17:59', '02T06:01', true],
  ['fails at noon', '01T12:00', null, false],
  ['is back only at noon', '01T17:59', '02T12:00', false],
])('says whether it was expected that a solar site %s', (_case, from, to, isExpected) => {
  const at = (time) => Date.parse(`2030-01-${time}:00Z`);
  const days = [0, 1, 2, 3, 4, 5, 6];
  const schedule = { type: 'hours', timeZone: 'UTC', days, on: '06:00', off: '18:00' };
  const solar = { ...line, downtime: { schedules: [{ from: 0, schedule }], windows: [] } };
  const begun = newSpell(solar, 'offline', at(from), null);
  const change = to
    ? { before: begun, after: { ...begun, end: at(to) } }
    : { before: null, after: begun };
  expect(outageEventsOf(change, solar, at('03T00:00'))).toMatchObject([{ data: { isExpected } }]);
});
