import { Logger } from '@aws-lambda-powertools/logger';
import { expect, it, vi } from 'vitest';
import { log } from './log';

it('logs the causes of work that failed in parallel', () => {
  const written = vi.spyOn(Logger.prototype, 'error').mockReturnValue();
  const cause = new Error('Item size has exceeded the maximum allowed size');
  log.error('Invocation failed', { error: new AggregateError([new AggregateError([cause])]) });
  expect(written.mock.lastCall[1]).toMatchObject({ causes: [cause] });
});
