import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  DeleteMessageCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import { getRequest, listRequests, submitRequest } from '#shared/requests/contracts';
import { SECOND } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { addresses, lines } from '../../infra/simulator/records';

export const PRODUCT_ID = 'demo-business-fixed-1tb-usd';

let serial = 0;

/** An outside system, with nothing but the sender's key. */
export function senderOf(portal) {
  const file = JSON.parse(readFileSync(join(portal.dataDir, 'request-sender.json'), 'utf8'));
  const { requestQueueUrl, resultQueueUrl, ...options } = file;
  const sqs = new SQSClient(options);
  return {
    ...file,
    sqs,
    send(message) {
      const MessageBody = typeof message === 'string' ? message : JSON.stringify(message);
      return sqs.send(new SendMessageCommand({ QueueUrl: requestQueueUrl, MessageBody }));
    },
    /** Takes every result that is waiting. */
    async results() {
      const QueueUrl = resultQueueUrl;
      const taken = [];
      for (;;) {
        const reply = await sqs.send(
          new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }),
        );
        if (!reply.Messages) return taken;
        for (const { Body, ReceiptHandle } of reply.Messages) {
          taken.push(JSON.parse(Body));
          await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
        }
      }
    },
  };
}

/** A valid activation, with a new kit and an address of its own. */
export function activation(portal, changes = {}) {
  const number = ++serial;
  return {
    type: 'activation',
    requestId: `order-${number}`,
    address: `${number} Test Street, Harare, Zimbabwe`,
    latitude: -17.8,
    longitude: 31.1,
    kitId: addSpareKit(portal.store, `KIT7${String(number).padStart(7, '0')}`).kitSerialNumber,
    productId: PRODUCT_ID,
    serviceLineName: `Test Site ${number}`,
    ...changes,
  };
}

export function lineRequest(type, { serviceLineNumber }, changes = {}) {
  return { type, requestId: `${type}-${++serial}`, serviceLineNumber, ...changes };
}

/** What the simulator holds for an activation's address. */
export function madeFor(portal, { address }) {
  const ids = addresses(portal.store)
    .all()
    .filter((each) => each.formattedAddress === address)
    .map((each) => each.addressReferenceId);
  const opened = lines(portal.store)
    .all()
    .filter((line) => ids.includes(line.addressReferenceId));
  const attached = opened.flatMap((line) => terminalsOf(portal.store, line.serviceLineNumber));
  return { addresses: ids.length, lines: opened.length, attachments: attached.length };
}

/** Moves the clock past each wait until the request has stopped. */
export async function outcomeOf(portal, { requestId }) {
  for (let round = 0; round < 40; round++) {
    await portal.settle();
    const request = await portal.admin(getRequest, { requestId });
    if (request.status !== 'processing') return request;
    portal.clock.advance(130 * SECOND);
  }
  throw new Error(`${requestId} is still processing`);
}

export async function runRequest(portal, message) {
  await portal.admin(submitRequest, message);
  return outcomeOf(portal, message);
}

export async function countsOf(portal, type) {
  return (await portal.admin(listRequests, { type, limit: 1 })).counts;
}
