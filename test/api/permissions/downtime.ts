import { randomUUID } from 'node:crypto';
import { DAY, toIso } from '#shared/time/durations';

function nextWeek({ portal, serviceLineNumber }) {
  const [from, to] = [7, 8].map((days) => toIso(portal.clock.now() + days * DAY));
  return { serviceLineNumber, requestId: randomUUID(), from, to, reason: 'New mast' };
}

export const rows = {
  getDowntime: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  setSchedule: [
    'staff',
    ({ serviceLineNumber }) => ({ serviceLineNumber, schedule: { type: 'always' } }),
  ],
  addMaintenance: ['staff', nextWeek],
  endMaintenance: ['staff', ({ serviceLineNumber }) => ({ serviceLineNumber, windowId: 'over' })],
};
