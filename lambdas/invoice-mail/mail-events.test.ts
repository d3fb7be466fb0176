import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changeFrom } from './mail-events';

const bounceOf = (emailAddress) => ({
  eventType: 'Bounce',
  bounce: { bounceType: 'Permanent', bouncedRecipients: [{ emailAddress }] },
});
const after = (events) =>
  events.reduce((mailing, event) => changeFrom(event, mailing) ?? mailing, {
    status: 'unconfirmed',
    problem: 'No answer',
  });

it('names each bounced address once, in whatever order events come and repeat', () => {
  const once = [
    { eventType: 'Send' },
    { eventType: 'Delivery' },
    bounceOf('a@x'),
    bounceOf('aa@x'),
  ];
  const shuffled = fc.shuffledSubarray([...once, ...once], { minLength: 8 });
  const holds = (events) => {
    const { status, problem } = after(events);
    expect(status).toBe('bounced');
    expect(problem.match(/\w+@x/g).sort()).toEqual(['a@x', 'aa@x']);
  };
  fc.assert(fc.property(shuffled, holds), { seed: 15 });
});

it('confirms a send, and does not take back a delivery', () => {
  expect(after([{ eventType: 'Send' }])).toEqual({ status: 'sent', problem: null });
  expect(after([{ eventType: 'Delivery' }, { eventType: 'Send' }]).status).toBe('delivered');
});
