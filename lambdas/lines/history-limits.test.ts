import { expect, it } from 'vitest';
import { DAY, HOUR, toIso } from '#shared/time/durations';
import { forgetDepartedDevices } from '../telemetry/departed-devices';
import { withinLimits } from './history-limits';
import { heldSince } from './line-access';
import { blankLine, mergeLine } from './merge-line';

const NOW = Date.parse('2030-01-01');
const blank = blankLine('ACC-1', 'SL-1-1-1', 0);

function assigned(count, period, clientOf = (position) => `client-${position}`) {
  const assignments = Array.from({ length: count }, (_, position) => ({
    assignmentId: String(position),
    clientId: clientOf(position),
    from: toIso(NOW - (count - position) * period),
    to: toIso(NOW - (count - position - 1) * period),
  }));
  return { ...blank, assignments };
}

it('drops the oldest assignment for the 1,001st', () => {
  const { assignments } = withinLimits(assigned(1000, DAY), assigned(1001, DAY), NOW);
  expect([assignments.length, assignments[0].assignmentId]).toEqual([1000, '1']);
});

it('keeps the handover that limits what the present client sees', () => {
  const line = assigned(1002, DAY, (position) => (position === 0 ? 'first' : 'second'));
  expect(heldSince(withinLimits(line, line, NOW))).toBeGreaterThanOrEqual(heldSince(line));
});

it('drops none that a statement may still need, and refuses only to add to them', () => {
  const full = assigned(1001, HOUR);
  expect(withinLimits(full, full, NOW)).toEqual(full);
  expect(() => withinLimits(full, assigned(1002, HOUR), NOW)).toThrow('1,000 assignments');
});

function swapped(times) {
  let line = blank;
  for (let at = 1; at <= times; at++) {
    const terminals = [{ userTerminalId: `dish-${at}`, routers: [] }];
    line = mergeLine(line, { at, terminals, hasLeft: () => true });
  }
  return line;
}

it('has 50 slots however often its dish is swapped', () => {
  const { links } = swapped(500);
  expect(links).toHaveLength(50);
  expect(links.filter(({ to }) => to === null)).toMatchObject([{ deviceId: 'dish-500' }]);
});

it("keeps no status of a dish that has left, unless it is the line's newest", () => {
  const sightings = [
    [
      { at: 1, alerts: [] },
      { at: 2, alerts: [] },
    ],
  ];
  forgetDepartedDevices([swapped(3)], sightings, NOW);
  expect(sightings).toEqual([[undefined, { at: 2, alerts: [] }]]);
});
