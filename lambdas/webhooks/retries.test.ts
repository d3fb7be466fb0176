import { expect, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { newMessage } from './message-store';
import { afterAttempt, isTooOld } from './retries';

it('tries ten times, further and further apart, within three days', () => {
  let message = newMessage('hook', '1', { eventId: 'e', type: 'test' });
  const minutes = [];
  while (message.nextAttemptAt) {
    const now = Date.parse(message.nextAttemptAt);
    expect(isTooOld(message, now)).toBe(false);
    minutes.push((now - message.queuedAt) / MINUTE);
    message = afterAttempt(message, 'Refused', now);
  }
  expect(minutes).toEqual([0, 1, 6, 21, 81, 261, 621, 1341, 2781, 4221]);
  expect(message.status).toBe('failed');
});
