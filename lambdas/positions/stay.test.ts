import { expect, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { afterReading } from './stay';
import { thinned } from './track-store';

/** A letter for each reading's cell, or a dot for none. Gives each stay that they lead to. */
function staysOf(cells, { minutesApart = 1, assignedAt = 0 } = {}) {
  const stays = [];
  [...cells].forEach((letter, turn) => {
    const at = turn * minutesApart * MINUTE;
    const cell = letter === '.' ? null : { cell: letter, latitude: 0, longitude: 0 };
    const reading = { slot: 0, at, cell, previousAt: at - minutesApart * MINUTE };
    const next = afterReading(stays.at(-1), reading, assignedAt);
    if (next !== stays.at(-1)) stays.push(next);
  });
  return stays;
}

it('changes only with the cell', () => {
  expect(staysOf('.aaabb')).toMatchObject([
    { cell: 'a', at: MINUTE },
    { cell: 'b', at: 4 * MINUTE },
  ]);
});

it('keeps four changes an hour of a dish that flits round a corner, and calls none travel', () => {
  const stays = staysOf('abc'.repeat(40));
  expect(stays.length).toBeLessThanOrEqual(3 + 2 * 4);
  expect(stays.filter((stay) => stay.travelledAt)).toEqual([]);
});

it('follows a dish that turns back, once 15 minutes have passed', () => {
  expect(staysOf(`ab${'a'.repeat(20)}`).at(-1)).toMatchObject({ cell: 'a', at: 16 * MINUTE });
});

it('calls four cells in a day travel, but not in a week', () => {
  expect(staysOf('abcd').at(-1).travelledAt).toBe(3 * MINUTE);
  expect(staysOf('abcd', { minutesApart: 2 * 24 * 60 }).at(-1).travelledAt).toBeUndefined();
});

it('keeps the time of the last reading that had a cell, until another has one', () => {
  expect(staysOf('aa..a').map(({ lostAt }) => lostAt)).toEqual([undefined, MINUTE, undefined]);
});

it('begins again with the first reading after an assignment', () => {
  const stays = staysOf('aaaa', { assignedAt: 1.5 * MINUTE });
  expect(stays.map(({ at }) => at)).toEqual([0, 2 * MINUTE]);
});

it('thins a track evenly, and keeps its ends', () => {
  expect(thinned([0, 1, 2, 3, 4, 5, 6], 4)).toEqual([0, 2, 4, 6]);
});
