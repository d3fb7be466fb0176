import { setTimeout as sleep } from 'node:timers/promises';
import { cancelRequest, getRequest, submitRequest } from '#shared/requests/contracts';
import type { RequestMessage } from '#shared/requests/messages';
import { sqs } from '../local/sqs/service';
import { terminalsOf } from '../simulator/conditions';
import { addresses, lines, terminals, type SimLine } from '../simulator/records';
import type { Demo, DemoStep } from './demo';

const site = {
  type: 'activation',
  productId: 'demo-business-fixed-1tb-usd',
  latitude: -17.78,
  longitude: 31.08,
} as const;

/** Resolves once the request has ended, or is waiting for approval. */
async function run({ call }: Demo, message: RequestMessage) {
  let request = await call(submitRequest, message);
  while (!request.result && !request.awaitingApproval) {
    await sleep(200);
    request = await call(getRequest, { requestId: message.requestId });
  }
  return request;
}

async function runAndCancel(demo: Demo, message: RequestMessage): Promise<void> {
  const { requestId, status } = await run(demo, message);
  if (status !== 'cancelled') await demo.call(cancelRequest, { requestId });
}

function moveOf(demo: Demo, line: SimLine, requestId: string): RequestMessage {
  const old = addresses(demo.simulator.store).get(line.addressReferenceId);
  const { serviceLineNumber } = line;
  const address = `2 Relocation Road, ${old?.locality}`;
  const { latitude, longitude } = old ?? site;
  return { type: 'address_change', requestId, serviceLineNumber, address, latitude, longitude };
}

/**
 * A completed activation that leaves the fleet at its stated size: the simulator puts a line that
 * it already has on the request's new address, where the workflow takes it for its own.
 */
async function activateExistingLine(demo: Demo, line: SimLine): Promise<void> {
  const { simulator } = demo;
  const { store } = simulator;
  const [kit] = terminalsOf(store, line.serviceLineNumber);
  const old = addresses(store).get(line.addressReferenceId);
  if (!kit || !old) return;
  const adopt = () => {
    const made = addresses(store).all().at(-1);
    if (!made?.metadata || made.formattedAddress !== old.formattedAddress) return;
    lines(store).put(line.serviceLineNumber, {
      ...line,
      addressReferenceId: made.addressReferenceId,
    });
    terminals(store).put(kit.userTerminalId, { ...kit, serviceLineNumber: null });
    simulator.off('call', adopt);
  };
  simulator.on('call', adopt);
  await run(demo, {
    type: 'activation',
    requestId: 'demo-order-1001',
    address: old.formattedAddress,
    latitude: old.latitude,
    longitude: old.longitude,
    kitId: kit.kitSerialNumber,
    productId: line.productReferenceId,
    serviceLineName: line.nickname ?? 'Example Site',
  });
  simulator.off('call', adopt);
}

async function addStoppedActivations(demo: Demo): Promise<void> {
  await runAndCancel(demo, {
    ...site,
    requestId: 'demo-order-1002',
    address: '14 Sample Close, Harare, Zimbabwe',
    kitId: 'KIT00000006',
    productId: 'demo-retired-plan',
    serviceLineName: 'Harare Pop-up Store',
  });
  // Correcting the kit to KIT00000007 lets it finish.
  await run(demo, {
    ...site,
    requestId: 'demo-order-1003',
    priority: 2,
    address: '27 Example Avenue, Harare, Zimbabwe',
    kitId: 'KIT0000007',
    serviceLineName: 'Harare Training Centre',
  });
}

export const requestSteps: DemoStep[] = [
  {
    name: 'requests',
    async run(demo) {
      const { host, simulator } = demo;
      await addStoppedActivations(demo);
      const queue = sqs.of(host).find(host.template.output('RequestQueueUrl'));
      queue.send(JSON.stringify({ requestId: 'demo-order-1004', type: 'upgrade' }));

      const [activated, moved, moving, leaving, staying] = lines(simulator.store).all().slice(24);
      if (!activated || !moved || !moving || !leaving || !staying) return;
      await activateExistingLine(demo, activated);
      await run(demo, moveOf(demo, moved, 'demo-move-2001'));
      const release = (line: SimLine, requestId: string): RequestMessage => ({
        type: 'unlocking',
        requestId,
        serviceLineNumber: line.serviceLineNumber,
        action: 'release_kit',
        reason: 'The customer is selling the kit',
      });
      await runAndCancel(demo, release(staying, 'demo-unlock-3001'));
      await run(demo, release(leaving, 'demo-unlock-3002'));

      // Told to slow down for a quarter of an hour, this one stays in progress to be looked at.
      // It is held at a read, as each try of a write would be a row in the audit log.
      simulator.faults.add({
        method: 'GET',
        path: new RegExp(`^/addresses/${moving.addressReferenceId}$`),
        times: 60,
        effect: { status: 429, retryAfterSeconds: 120 },
      });
      await demo.call(submitRequest, moveOf(demo, moving, 'demo-move-2002'));
    },
  },
];
