import { expect, it } from 'vitest';
import { isWrite } from '#shared/access/permissions';
import { operations } from './operations';

/** These change nothing, or only what is the caller's own, so a viewer may call them. */
const HARMLESS = [
  'saveFleetView',
  'deleteFleetView',
  'endSession',
  'setReportMail',
  'createSocketTicket',
  'answerInvitation',
];

it('asks for a permission that writes in every other operation that is not a GET', () => {
  const openToViewers = operations.filter(
    ({ method, permission }) =>
      method !== 'GET' && (permission === 'public' || !isWrite(permission)),
  );
  expect(openToViewers.map(({ id }) => id).sort()).toEqual(HARMLESS.toSorted());
});
