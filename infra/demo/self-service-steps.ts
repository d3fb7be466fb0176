import { createAsk, replyToAsk } from '#shared/asks/contracts';
import { listLines } from '#shared/fleet/contracts';
import { buyTopUp, getOffer, setBuyingLimits } from '#shared/purchases/contracts';
import { callerFor, type ApiCaller } from '../local/api-caller';
import { customerOf } from '../simulator/demo/fleet';
import type { DemoStep } from './demo';
import { ensureClient } from './fleet-steps';

const LIMITS = { monthlyAmount: '300', currency: 'USD', blocksPerLine: 4, offersAdvice: true };

/** One block for the first of the lines that takes top-ups. */
async function buyOneBlock(customer: ApiCaller, numbers: string[]) {
  for (const serviceLineNumber of numbers) {
    const shown = (await customer(getOffer, { serviceLineNumber })).topUps[0]?.total;
    if (!shown) continue;
    await customer(buyTopUp, { serviceLineNumber, requestId: 'demo-top-up', count: 1, shown });
    return;
  }
}

/** A client's manager has bought a top-up, and its operator waits on two requests. */
export const serveThemselves: DemoStep = {
  name: 'self-service',
  async run(demo) {
    const { call } = demo;
    const customer = callerFor(demo.host, 'client@example.com');
    const clientId = await ensureClient(demo, customerOf(0) ?? '');
    await call(setBuyingLimits, { clientId, isOn: true, ...LIMITS });
    await customer(createAsk, {
      requestId: 'demo-new-site',
      kind: 'new_site',
      clientId,
      siteName: 'Example Riverside Office',
      address: '12 Example Street, Harare, Zimbabwe',
      note: 'It opens next month, with about 15 people. We have no kit for it yet.',
    });

    const { items } = await call(listLines, { clientId, hideInactive: true, limit: 25 });
    const numbers = items.map((line) => line.serviceLineNumber);
    const [serviceLineNumber] = numbers;
    if (!serviceLineNumber) return;
    await buyOneBlock(callerFor(demo.host, 'manager@example.com'), numbers);
    const { askId } = await customer(createAsk, {
      requestId: 'demo-fault',
      kind: 'fault',
      serviceLineNumber,
      note: 'Video calls drop for a few seconds most afternoons.',
    });
    await callerFor(demo.host, 'tech@example.com')(replyToAsk, {
      askId,
      requestId: 'demo-fault-reply',
      text: 'Does it happen on a cable as well, or only on WiFi?',
    });
  },
};
