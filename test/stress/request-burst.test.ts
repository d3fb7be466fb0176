import { expect, it } from 'vitest';
import { listLines } from '#shared/fleet/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { ADMIN, usePortal } from '../support/portal';
import { activation, countsOf, madeFor, senderOf } from '../support/requests';

const portal = usePortal({ lines: 4, environment: { STARLINK_MAX_WAIT_MS: '0' } });

it(
  'finishes 200 activations sent at once, inside the budget, while people work',
  { timeout: 500_000 },
  async () => {
    const calls = [];
    portal.clock.advance(2 * MINUTE);
    portal.simulator.on('call', ({ path, reply }) => {
      if (path !== '/token') calls.push({ at: portal.clock.now(), status: reply.status });
    });
    const sender = senderOf(portal);
    const messages = Array.from({ length: 200 }, () => activation(portal));
    await Promise.all(messages.map(sender.send));

    const click = `/lines/${portal.lines[0].serviceLineNumber}/usage/sync`;
    let counts;
    do {
      // It settles only when the workflows are done, or have spent their share of the budget.
      await portal.settle();
      counts = await countsOf(portal, 'activation');
      expect(counts.processing).toBeLessThanOrEqual(4);
      expect(counts.failed).toBe(0);
      expect((await portal.request(ADMIN, 'POST', click, {})).status).toBeLessThan(300);
      portal.clock.advance(70 * SECOND);
    } while (counts.completed < 200);

    for (const message of messages) {
      expect(madeFor(portal, message)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
    }
    const inMinuteFrom = ({ at }) => calls.filter((call) => call.at >= at && call.at < at + MINUTE);
    expect(Math.max(...calls.map((call) => inMinuteFrom(call).length))).toBeLessThanOrEqual(200);
    expect(calls.filter((call) => call.status === 429)).toEqual([]);
    expect(calls.length / 200).toBeLessThanOrEqual(17);
    expect((await portal.admin(listLines)).total).toBe(204);
    const results = await sender.results();
    expect(results.map((each) => each.requestId).sort()).toEqual(
      messages.map((each) => each.requestId).sort(),
    );
  },
);
