import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { MINUTE } from '#shared/time/durations';
import { SEND_LINK } from '#shared/users/magic-link';
import { AwsError } from '../../../infra/local/service';
import { silenceLine } from '../../../infra/simulator/conditions';
import { addSpareKit } from '../../../infra/simulator/demo/spare-kits';
import { findProduct } from '../../../infra/simulator/plans';
import { callCognito } from '../../support/cognito';
import { activation, lineRequest } from '../../support/requests';
import { callOn, terminalOf } from './business';

const SLOW_DOWN = { status: 429, retryAfterSeconds: 120 };

/** From its first call that matches, a function can call nothing more, as if it had died. */
function killAt(portal, matches) {
  let dead;
  const interceptor = (call, proceed) => {
    if (matches(call)) dead ??= call.principal;
    if (call.principal === dead) throw new AwsError('ValidationException', 'Cut off');
    return proceed();
  };
  portal.host.interceptors.add(interceptor);
  return () => portal.host.interceptors.delete(interceptor);
}

/** Adds a fault once Starlink has answered a call that matches. */
function faultAfter({ simulator, faults }, matches, fault) {
  const listener = (call) => {
    if (!matches(call)) return;
    simulator.off('call', listener);
    faults.add(fault);
  };
  simulator.on('call', listener);
}

async function killCollector(portal) {
  silenceLine(portal.store, portal.lines[22].serviceLineNumber, portal.clock.now());
  const revive = killAt(portal, ({ input }) => input.Item?.sk.S === 'VECTOR');
  await portal.passTime(6 * MINUTE);
  revive();
}

/** Starlink took one order and never got the other. The portal cannot tell which. */
async function orderUnconfirmed(portal, id, method, [taken, lost]) {
  const isOrder = (call) => call.method === method && call.path.startsWith('/service-lines/');
  const path = /^\/service-lines\//;
  const removeAll = [];
  const faults = { add: (fault) => removeAll.push(portal.faults.add(fault)) };
  faults.add({ method, path, times: 1, effect: 'reply-lost' });
  faultAfter({ simulator: portal.simulator, faults }, isOrder, { effect: { status: 503 } });
  await assert.rejects(callOn(portal)(id, taken), { status: 504 });
  for (const remove of removeAll) remove();
  faults.add({ method, path, times: 1, effect: 'request-lost' });
  await assert.rejects(callOn(portal)(id, lost), { status: 504 });
  return { taken, lost };
}

async function leaveOrders(portal) {
  const linesOn = (fits) =>
    portal.lines
      .slice(0, 24)
      .filter((line) => line.active && fits(findProduct(line.productReferenceId)))
      .slice(-2);
  const topUps = linesOn((product) => product.topUp).map(({ serviceLineNumber }) => ({
    serviceLineNumber,
    purchaseId: randomUUID(),
    count: 1,
  }));
  const changes = linesOn((product) => product.allowanceGb === 40).map((line) => ({
    serviceLineNumber: line.serviceLineNumber,
    changeId: randomUUID(),
    productId: 'demo-business-fixed-2tb-usd',
    recurringDataBlocks: [],
    applies: 'now',
  }));
  return {
    topUps: await orderUnconfirmed(portal, 'topUpLine', 'POST', topUps),
    packageChanges: await orderUnconfirmed(portal, 'changePackage', 'PUT', changes),
  };
}

async function leaveRemoval(portal) {
  const removal = terminalOf(portal, portal.lines[3]);
  const mend = portal.faults.add({ method: 'DELETE', effect: 'request-lost' });
  assert.equal((await callOn(portal)('removeTerminal', removal)).status, 'partially_removed');
  mend();
  return removal;
}

async function leaveRequests(portal) {
  const call = callOn(portal);
  const halfway = activation(portal, { requestId: 'halfway-activation' });
  const path = /^\/service-lines\/.+\/user-terminals/;
  portal.faults.add({ method: 'POST', path, effect: SLOW_DOWN });
  await call('submitRequest', halfway);
  // It waits for the demo's slow move of the same line.
  const move = { requestId: 'queued-move', address: '3 Queue Road', latitude: -17, longitude: 31 };
  const queued = lineRequest('address_change', portal.lines[26], move);
  await call('submitRequest', queued);

  const unreported = lineRequest('unlocking', portal.lines[28], { requestId: 'unreported' });
  await portal.settle();
  const revive = killAt(portal, ({ input }) => input.MessageBody?.includes('"outcomeId"'));
  await call('submitRequest', unreported);
  await portal.settle();
  revive();
  return { halfway, queued, unreported };
}

/** One kit is added, one is being added, and one is waiting. */
async function leaveKitBatch(portal) {
  const kits = ['KIT80000011', 'KIT80000012', 'KIT80000013'];
  for (const kit of kits) addSpareKit(portal.store, kit);
  const isAddition = ({ method, path }) => method === 'POST' && path === '/user-terminals';
  faultAfter(portal, isAddition, { method: 'POST', path: /^\/user-terminals$/, effect: SLOW_DOWN });
  const { accountNumber } = portal;
  const { batchId } = await callOn(portal)('addKits', { kits: kits.join(), accountNumber });
  await portal.settle();
  return { batchId, kits };
}

async function leaveVisitors(portal) {
  const ticket = () => callOn(portal)('createSocketTicket', {});
  await once(new WebSocket((await ticket()).url), 'open');
  await ticket();
  const { Session } = await callCognito(portal, 'InitiateAuth', {
    AuthFlow: 'CUSTOM_AUTH',
    AuthParameters: { USERNAME: 'client@example.com' },
  });
  const ChallengeResponses = { ANSWER: SEND_LINK };
  await callCognito(portal, 'RespondToAuthChallenge', { Session, ChallengeResponses });
}

/** Leaves each kind of work halfway, and resolves to what names it. */
export async function leaveUnfinished(portal) {
  const call = callOn(portal);
  await killCollector(portal);
  const orders = await leaveOrders(portal);
  const removal = await leaveRemoval(portal);
  const requests = await leaveRequests(portal);
  const kitBatch = await leaveKitBatch(portal);
  const recipient = await call('addEmailRecipient', { address: 'unsent@example.com' });
  const { deliveryId } = await call('sendTestNotice', recipient);
  await leaveVisitors(portal);
  await portal.settle();
  return { ...orders, removal, requests, kitBatch, deliveryId };
}
