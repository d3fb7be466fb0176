import { ReceiveMessageCommand, SendMessageCommand } from '@aws-sdk/client-sqs';
import { beforeEach, describe, expect, it } from 'vitest';
import { getLine } from '#shared/fleet/contracts';
import * as api from '#shared/requests/contracts';
import { outcomeSchema } from '#shared/requests/messages';
import { removeTerminal } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { eventBus } from '../../infra/local/event-bus';
import { AwsError } from '../../infra/local/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { addresses, lines } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';
import {
  activation,
  countsOf,
  lineRequest,
  madeFor,
  outcomeOf,
  runRequest,
  senderOf,
} from '../support/requests';

const portal = usePortal({ lines: 20 });
const ONE_OF_EACH = { addresses: 1, lines: 1, attachments: 1 };
const post = (path, body) => portal.request(ADMIN, 'POST', path, body);
const read = ({ requestId }) => portal.admin(api.getRequest, { requestId });
const refuseOnce = (method, path) =>
  portal.faults.add({ method, path, times: 1, effect: { refusal: 'No' } });
let sender;

/** Fails the AWS calls that `matches` picks, until the function that it returns is called. */
function breakAws(matches) {
  const interceptor = (call, proceed) => {
    if (matches(call)) throw new AwsError('AccessDeniedException', 'Broken for the test', 403);
    return proceed();
  };
  portal.host.interceptors.add(interceptor);
  return () => portal.host.interceptors.delete(interceptor);
}

beforeEach(async () => {
  portal.clock.advance(2 * MINUTE);
  await portal.settle();
  sender ??= senderOf(portal);
  await sender.results();
});

describe('the intake', () => {
  it('makes one request of a message delivered five times at once', async () => {
    const { clientId } = await portal.addClient('Example Farms');
    const message = activation(portal, { clientId });
    const before = await countsOf(portal, 'activation');
    const events = [];
    eventBus.of(portal.host).observer.on('event', (event) => events.push(event));
    await Promise.all([...Array(5)].map(() => sender.send(message)));
    const { result, steps } = await outcomeOf(portal, message);

    expect(madeFor(portal, message)).toEqual(ONE_OF_EACH);
    expect(await countsOf(portal, 'activation')).toMatchObject({
      completed: before.completed + 1,
      pending: 0,
      failed: before.failed,
    });
    expect(steps.map((step) => step.status)).toEqual(Array(7).fill('completed'));
    const { serviceLineNumber } = result;
    expect(await portal.admin(getLine, { serviceLineNumber })).toMatchObject({
      nickname: message.serviceLineName,
      latitude: -17.8,
      clientId,
    });
    const results = (await sender.results()).map((each) => outcomeSchema.parse(each));
    expect(results).toMatchObject([
      { requestId: message.requestId, status: 'completed', serviceLineNumber },
    ]);
    const outcomes = events.filter((event) => event['detail-type'] === 'request.outcome');
    expect(outcomes.map((event) => event.detail)).toEqual(results);

    expect(await post('/requests', { priority: null, ...message })).toMatchObject({
      status: 202,
      body: { status: 'completed' },
    });
    expect((await post('/requests', { ...message, kitId: 'KIT1' })).status).toBe(409);
  });

  it('keeps bad messages with their reasons, and runs the good ones beside them', async () => {
    const good = activation(portal, { requestId: 'crm/order #7.1' });
    const bad = [
      ['{"requestId": ', 'not valid JSON'],
      ['[]', 'must be a JSON object'],
      [{ requestId: 'odd', type: 'teleport' }, 'The type must be activation'],
      [activation(portal, { padding: 'é'.repeat(400_000) }), 'the limit is 16384'],
      [activation(portal, { longitude: undefined }), 'Give both coordinates'],
      [activation(portal, { clientId: 'nobody' }), 'no client with the id nobody'],
      [activation(portal, { accountNumber: 'ACC-1' }), 'ACC-1 is not connected'],
    ];
    await Promise.all([...bad.map(([message]) => message), good].map(sender.send));
    expect((await outcomeOf(portal, good)).status).toBe('completed');
    await sender.send({ ...good, address: 'Elsewhere' });
    await portal.settle();

    const reasons = [...bad.map(([, reason]) => reason), 'already used for a different request'];
    const expected = expect.arrayContaining(reasons.map((each) => expect.stringContaining(each)));
    const { items, total } = await portal.admin(api.listRejectedMessages);
    expect([total, items.map((item) => item.reason)]).toEqual([8, expected]);
    expect(items.map((item) => item.body)).toContain('{"requestId": ');
    const rejections = (await sender.results()).filter((each) => each.status === 'rejected');
    expect(rejections.map((each) => each.reason)).toEqual(expected);
    expect(rejections.map((each) => each.requestId)).toContain('odd');
    expect((await read(good)).request.address).toBe(good.address);
  });

  it('names the field of a bad request, and answers 404 for an unknown one', async () => {
    const { status, body } = await post('/requests', activation(portal, { kitId: ' ' }));
    expect([status, body.error.fields]).toEqual([400, { kitId: 'Kit ID is required' }]);
    expect((await portal.request(ADMIN, 'GET', '/requests/none')).status).toBe(404);
  });

  it('lets the sender only send requests and read results', async () => {
    const { sqs, requestQueueUrl, resultQueueUrl } = sender;
    const forged = new SendMessageCommand({ QueueUrl: resultQueueUrl, MessageBody: '{}' });
    await expect(sqs.send(forged)).rejects.toThrow('not authorized');
    const peek = new ReceiveMessageCommand({ QueueUrl: requestQueueUrl });
    await expect(sqs.send(peek)).rejects.toThrow('not authorized');
    expect(portal.leakWatch.denials.size).toBe(2);
    portal.leakWatch.denials.clear();
  });

  it('takes a message again when storing it failed', async () => {
    const message = activation(portal);
    const mend = breakAws((call) => call.action === 'TransactWriteItems');
    await sender.send(message);
    await portal.settle();
    mend();
    await expect(read(message)).rejects.toThrow('Request not found');
    portal.clock.advance(4 * MINUTE);
    expect((await outcomeOf(portal, message)).status).toBe('completed');
  });
});

describe('the dispatcher', () => {
  it('picks up stored requests that were never started, by priority', async () => {
    const mend = breakAws((call) => call.service === 'events');
    const { kitId } = activation(portal);
    const [later, first] = [9, 2].map((priority) => activation(portal, { priority, kitId }));
    for (const message of [later, first]) await portal.admin(api.submitRequest, message);
    await portal.settle();
    mend();
    expect((await read(first)).status).toBe('pending');

    await portal.fire('requests');
    const [won, lost] = [await read(first), await read(later)];
    expect(won.status).toBe('completed');
    expect(lost.error).toContain(`already on service line ${won.serviceLineNumber}`);
    expect(lost.steps[0].startedAt >= won.processedAt).toBe(true);
    expect([madeFor(portal, first).lines, madeFor(portal, later).lines]).toEqual([1, 0]);
  });

  it('starts an execution, and sends a result, that an outage left undone', async () => {
    const message = activation(portal);
    let mend = breakAws((call) => call.action === 'StartExecution');
    await portal.admin(api.submitRequest, message);
    await portal.settle();
    mend();
    expect(madeFor(portal, message).addresses).toBe(0);

    mend = breakAws((call) => call.action === 'SendMessage');
    portal.clock.advance(MINUTE);
    await portal.fire('requests');
    mend();
    expect((await read(message)).status).toBe('completed');
    expect(await sender.results()).toEqual([]);
    portal.clock.advance(2 * MINUTE);
    await portal.fire('requests');
    expect(await sender.results()).toMatchObject([{ status: 'completed' }]);
  });

  it('fails a request whose workflow ended without recording that', async () => {
    const message = activation(portal);
    const mend = breakAws(
      (call) => call.service === 'dynamodb' && call.principal.includes('steps'),
    );
    await portal.admin(api.submitRequest, message);
    for (let wait = 0; wait < 14; wait++) {
      await portal.settle();
      portal.clock.advance(2 * MINUTE);
    }
    await portal.settle();
    mend();
    await portal.fire('requests');
    expect((await read(message)).error).toContain('The workflow was stopped before it finished');
  });
});

describe('an activation', () => {
  it('opens one line when three requests name one kit in three ways', async () => {
    const kit = addSpareKit(portal.store, 'KIT60000001', portal.accountNumber);
    const names = ['kit60000001', `ut${kit.userTerminalId}`, kit.dishSerialNumber];
    const messages = names.map((kitId) => activation(portal, { kitId }));
    await Promise.all(messages.map(sender.send));
    const statuses = [];
    for (const message of messages) statuses.push((await outcomeOf(portal, message)).status);
    expect(statuses.sort()).toEqual(['completed', 'failed', 'failed']);
    expect(messages.map((message) => madeFor(portal, message).lines).sort()).toEqual([0, 0, 1]);
  });

  it('opens no line for a weak address, a wrong product or a mistyped kit, until corrected', async () => {
    const right = activation(portal);
    const { requestId, kitId, productId, address } = right;
    const wrong = { address: 'Harare', latitude: null, longitude: null, productId: 'gold' };
    const correct = async (corrections) => {
      expect(madeFor(portal, right).lines).toBe(0);
      await portal.admin(api.resumeRequest, { requestId, corrections });
      return outcomeOf(portal, right);
    };
    // Part of a real serial, which Starlink's search would match.
    const first = await runRequest(portal, { ...right, ...wrong, kitId: kitId.slice(0, -1) });
    expect(first.error).toContain('Please give its coordinates');
    expect((await correct({ latitude: -17.5, longitude: 31 })).error).toContain(
      'not offer this account gold',
    );
    expect((await correct({ productId })).error).toMatch(/could not be added.*nothing is billed/);
    expect((await correct({ kitId, address })).status).toBe('completed');

    expect(madeFor(portal, right)).toEqual(ONE_OF_EACH);
    expect(madeFor(portal, wrong).addresses).toBe(0);
    expect((await sender.results()).map((each) => each.failedStep)).toEqual([
      'geocode_address',
      'create_service_line',
      'create_service_line',
      null,
    ]);
  });

  it('waits, unbilled, for a kit that was just taken off a line', async () => {
    const { serviceLineNumber } = portal.lines[16];
    const [kit] = terminalsOf(portal.store, serviceLineNumber);
    await portal.admin(removeTerminal, { serviceLineNumber, terminalId: kit.userTerminalId });
    const message = activation(portal, { kitId: kit.kitSerialNumber });
    await portal.admin(api.submitRequest, message);
    await portal.settle();
    expect((await read(message)).steps[2].error).toContain('less than 10 minutes ago');
    expect(madeFor(portal, message).lines).toBe(0);
    expect((await outcomeOf(portal, message)).status).toBe('completed');
  });

  it('orders recurring blocks, and warns of a nickname that is taken', async () => {
    const [{ nickname, serviceLineNumber }] = portal.lines;
    const recurringDataBlocks = [{ productId: 'demo-local-priority-50gb-block-usd', count: 2 }];
    const productId = 'demo-local-priority-terminal-access-fee-usd';
    const message = activation(portal, {
      serviceLineName: nickname,
      productId,
      recurringDataBlocks,
    });
    const { steps } = await runRequest(portal, message);
    expect(steps[5].duplicationWarning).toEqual({
      nickname,
      duplicateCount: 1,
      duplicateServiceLines: [serviceLineNumber],
    });
    const order = portal.starlinkCalls.findLast((call) => call.body?.productReferenceId);
    expect(order.body.dataBlockProducts).toEqual({ recurringDataBlocks });
  });

  it.each([true, false])(
    'asks about its billed line when cancelled (end it: %s)',
    async (endLine) => {
      const message = activation(portal);
      const { requestId } = message;
      refuseOnce('PUT', /nickname$/);
      const { serviceLineNumber } = await runRequest(portal, message);
      const repriced = await post(`/requests/${requestId}/resume`, {
        corrections: { productId: 'x' },
      });
      expect(repriced.body.error.message).toContain('productId cannot be changed');
      const unasked = await post(`/requests/${requestId}/cancel`, {});
      expect(unasked.body.error.fields.endLine).toContain(serviceLineNumber);

      const { status, result } = await portal.admin(api.cancelRequest, { requestId, endLine });
      expect([status, result.summary]).toEqual([
        'cancelled',
        expect.stringContaining(endLine ? 'ended' : 'still billed'),
      ]);
      expect(lines(portal.store).get(serviceLineNumber).active).toBe(!endLine);
      expect(madeFor(portal, message).attachments).toBe(endLine ? 0 : 1);
      expect((await post(`/requests/${requestId}/resume`, {})).status).toBe(409);
    },
  );

  it('fails with the reason once Starlink has been down for minutes', async () => {
    const mend = portal.faults.add({ path: /^\/addresses/, effect: { status: 503 } });
    const { error } = await runRequest(portal, activation(portal));
    mend();
    expect(error).toMatch(/^Starlink answered 503\. No service line was opened/);
  });
});

describe('unlocking', () => {
  it('releases every kit of a line, but only once an admin approves', async () => {
    const line = portal.lines[2];
    const message = lineRequest('unlocking', line);
    const { requestId } = message;
    const kits = terminalsOf(portal.store, line.serviceLineNumber);
    await sender.send(message);
    await portal.settle();
    await portal.fire('requests');
    const { awaitingApproval } = await portal.admin(api.listRequestsNeedingAdmin);
    expect(awaitingApproval).toMatchObject([{ requestId, status: 'pending' }]);
    expect(lines(portal.store).get(line.serviceLineNumber).active).toBe(true);

    await portal.admin(api.approveRequest, { requestId });
    const { result } = await outcomeOf(portal, message);
    expect(result.kitSerials.sort()).toEqual(kits.map((kit) => kit.kitSerialNumber).sort());
    expect(terminalsOf(portal.store, line.serviceLineNumber)).toEqual([]);
    expect(await portal.admin(getLine, line)).toMatchObject({ active: false });
    expect((await sender.results()).map((each) => each.status)).toEqual([
      'awaiting_approval',
      'completed',
    ]);
  });

  it.each([
    ['still shows an old end date', 17, '2020-01-01T00:00:00Z'],
    ["was to run until its cycle's end", 19, '2099-01-01T00:00:00Z'],
  ])('ends at once an active line that %s', async (_name, position, endDate) => {
    const { serviceLineNumber } = portal.lines[position];
    const records = lines(portal.store);
    records.put(serviceLineNumber, { ...records.get(serviceLineNumber), active: true, endDate });
    const message = lineRequest('unlocking', portal.lines[position]);
    await portal.admin(api.approveRequest, await portal.admin(api.submitRequest, message));
    expect(await outcomeOf(portal, message)).toMatchObject({ status: 'completed' });
    expect(records.get(serviceLineNumber).active).toBe(false);
  });

  it('leaves the kits on a line that went back into service before a resume', async () => {
    const { serviceLineNumber } = portal.lines[18];
    const message = lineRequest('unlocking', portal.lines[18]);
    refuseOnce('DELETE', /user-terminals/);
    await portal.admin(api.approveRequest, await portal.admin(api.submitRequest, message));
    expect(await outcomeOf(portal, message)).toMatchObject({ status: 'failed' });
    const records = lines(portal.store);
    const resumed = { ...records.get(serviceLineNumber), active: true, endDate: null };
    records.put(serviceLineNumber, resumed);
    await portal.admin(api.resumeRequest, { requestId: message.requestId });
    expect((await outcomeOf(portal, message)).error).toContain('in service again');
    expect(terminalsOf(portal.store, serviceLineNumber)).not.toEqual([]);
  });

  it('does nothing once cancelled', async () => {
    const { requestId } = await portal.admin(
      api.submitRequest,
      lineRequest('unlocking', portal.lines[12]),
    );
    await portal.admin(api.cancelRequest, { requestId });
    expect((await post(`/requests/${requestId}/approve`, {})).status).toBe(409);
    await portal.fire('requests');
    expect((await sender.results()).at(-1)).toMatchObject({ requestId, status: 'cancelled' });
    expect(terminalsOf(portal.store, portal.lines[12].serviceLineNumber)).toHaveLength(1);
  });
});

describe('an address change', () => {
  const move = { address: '9 Moved Lane', latitude: -19.5, longitude: 29.5 };

  it("moves the line at once, and keeps its record's metadata", async () => {
    const line = portal.lines[13];
    const records = addresses(portal.store);
    const id = line.addressReferenceId;
    records.put(id, { ...records.get(id), metadata: 'crm-42' });
    await runRequest(portal, lineRequest('address_change', line, move));
    expect(await portal.admin(getLine, line)).toMatchObject(move);
    expect(records.get(id).metadata).toBe('crm-42');
  });

  it('fails, naming them, when other lines share the record', async () => {
    const [line, other] = portal.lines.slice(14);
    const { addressReferenceId } = line;
    lines(portal.store).put(other.serviceLineNumber, { ...other, addressReferenceId });
    const { error } = await runRequest(portal, lineRequest('address_change', line, move));
    expect(error).toContain(`${other.serviceLineNumber}. Nothing was changed`);
    expect(addresses(portal.store).get(addressReferenceId).latitude).not.toBe(move.latitude);
  });
});

describe('the lists', () => {
  it('find a request by its id, its kit or the line that it opened', async () => {
    const message = activation(portal);
    const { requestId, serviceLineNumber } = await runRequest(portal, message);
    for (const search of [requestId, message.kitId.toLowerCase(), serviceLineNumber]) {
      expect(await portal.admin(api.listRequests, { type: 'activation', search })).toMatchObject({
        items: [{ requestId }],
        counts: { completed: 1, failed: 0 },
      });
    }
    const elsewhere = { type: 'unlocking', search: requestId };
    expect((await portal.admin(api.listRequests, elsewhere)).total).toBe(0);
  });

  it('page newest first, with counts that match the stored requests', async () => {
    for (let count = 0; count < 4; count++)
      await runRequest(portal, activation(portal, { productId: 'gold' }));
    const stored = (await portal.storedItems('REQUEST#'))
      .filter((each) => each.message.type === 'activation' && each.status === 'failed')
      .sort((a, b) => b.gsi1sk.localeCompare(a.gsi1sk));
    const query = { type: 'activation', status: 'failed', limit: 2, page: 2 };
    const { items, total } = await portal.admin(api.listRequests, query);
    expect(total).toBe(stored.length);
    expect(items.map((each) => each.requestId)).toEqual(
      stored.slice(2, 4).map((each) => each.requestId),
    );
  });
});

describe('with a second account', () => {
  const other = usePortal({ lines: 1 });

  it('requires the account number, and uses it', async () => {
    const credential = addDemoAccount(other.store, 'Second Reseller', 1, other.clock.now());
    const { accountNumber } = credential;
    await other.connect(credential);
    const message = activation(other);
    const { body } = await other.request(ADMIN, 'POST', '/requests', message);
    expect(body.error.fields).toHaveProperty('accountNumber');
    const { serviceLineNumber } = await runRequest(other, { ...message, accountNumber });
    expect(lines(other.store).get(serviceLineNumber).accountNumber).toBe(accountNumber);
  });
});
