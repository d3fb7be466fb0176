import { afterEach, describe, expect, it } from 'vitest';
import { listAuditLog } from '#shared/audit/contracts';
import * as clients from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { endService } from '#shared/line-actions/contracts';
import * as api from '#shared/requests/contracts';
import { setIpPolicy } from '#shared/telemetry/contracts';
import { addTerminal, removeTerminal } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { getLineUsage, refreshLineUsage } from '#shared/usage/contracts';
import { inviteUser } from '#shared/users/contracts';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { lines, terminals } from '../../infra/simulator/records';
import { setUsageFault } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import {
  activation,
  lineRequest,
  madeFor,
  outcomeOf,
  runRequest,
  senderOf,
} from '../support/requests';

const portal = usePortal({ lines: 20, now: '2027-03-11T10:00:00Z' });
const { admin } = portal;
const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const simulated = ({ serviceLineNumber }) => lines(portal.store).get(serviceLineNumber);
const kitsOf = ({ serviceLineNumber }) => terminalsOf(portal.store, serviceLineNumber);
const once = (method, path, effect) => portal.faults.add({ method, path, times: 1, effect });
const refuseOnce = (method, path) => once(method, path, { refusal: 'No' });

async function resume({ requestId }, input = {}) {
  await admin(api.resumeRequest, { requestId, ...input });
  return outcomeOf(portal, { requestId });
}

afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

describe('a release', () => {
  /** Swaps the dish at Starlink, where the portal does not see it. */
  function swapDish({ serviceLineNumber }, serial) {
    const [old] = kitsOf({ serviceLineNumber });
    const spare = addSpareKit(portal.store, serial, portal.accountNumber);
    terminals(portal.store).put(old.userTerminalId, { ...old, serviceLineNumber: null });
    terminals(portal.store).put(spare.userTerminalId, { ...spare, serviceLineNumber });
    return `This release is for ${old.kitSerialNumber}, but the line has ${serial}`;
  }

  it('names its kits, and is not approved once the dish has been swapped', async () => {
    const line = lineAt(12);
    const [old] = kitsOf(line);
    const { requestId, kits } = await admin(api.submitRequest, lineRequest('unlocking', line));
    expect(kits).toMatchObject([{ kitSerial: old.kitSerialNumber }]);
    await admin(removeTerminal, { ...line, terminalId: old.userTerminalId });
    await admin(addTerminal, {
      ...line,
      device: addSpareKit(portal.store, 'KIT50000001').kitSerialNumber,
    });
    await expect(admin(api.approveRequest, { requestId })).rejects.toThrow(
      `This release is for ${old.kitSerialNumber}, but the line has KIT50000001`,
    );
  });

  it('stops at a swap that no sync has seen', async () => {
    const line = lineAt(13);
    const request = await admin(api.submitRequest, lineRequest('unlocking', line));
    const reason = swapDish(line, 'KIT50000002');
    await admin(api.approveRequest, request);
    expect((await outcomeOf(portal, request)).error).toContain(reason);
    expect([simulated(line).active, kitsOf(line).length]).toEqual([true, 1]);
  });

  it('stops at a swap between a failure and its resume', async () => {
    const line = lineAt(14);
    refuseOnce('DELETE', /service-lines/);
    const request = await admin(api.submitRequest, lineRequest('unlocking', line));
    await admin(api.approveRequest, request);
    await outcomeOf(portal, request);
    const reason = swapDish(line, 'KIT50000003');
    expect((await resume(request)).error).toContain(reason);
    expect(simulated(line).active).toBe(true);
  });

  it('shows the line as ended, without a forecast, though a later step failed', async () => {
    const line = lineAt(15);
    const forecast = async () => (await admin(getLineUsage, line)).cycles[0].forecastGb;
    expect(await forecast()).toBeGreaterThan(0);
    refuseOnce('DELETE', /user-terminals/);
    const request = await admin(api.submitRequest, lineRequest('unlocking', line));
    await admin(api.approveRequest, request);
    expect((await outcomeOf(portal, request)).status).toBe('failed');
    expect([(await admin(getLine, line)).active, await forecast()]).toEqual([false, null]);
  });
});

describe('a cancellation whose reread fails', () => {
  it.each([
    [true, 1],
    [false, 2],
  ])('shows on the line all the same, with endNow %s', async (endNow, position) => {
    const line = lineAt(position);
    const refuseReads = ({ method }) => {
      if (method === 'DELETE') portal.faults.add({ method: 'GET', effect: { refusal: 'No' } });
    };
    portal.simulator.on('call', refuseReads);
    await admin(endService, { ...line, endNow });
    portal.simulator.off('call', refuseReads);
    const { active, endDate } = await admin(getLine, line);
    expect([active, endDate?.slice(0, 10)]).toEqual([
      !endNow,
      simulated(line).endDate.slice(0, 10),
    ]);
  });
});

describe('an activation that failed midway', () => {
  function failedAtNaming(changes = {}) {
    refuseOnce('PUT', /nickname$/);
    return runRequest(portal, activation(portal, changes));
  }

  it('is not completed once its line has ended', async () => {
    const request = await failedAtNaming();
    const { requestId, serviceLineNumber } = request;
    await admin(endService, { serviceLineNumber, endNow: true });
    expect(await resume(request)).toMatchObject({
      status: 'failed',
      billedLine: 'none',
      error: expect.stringContaining(`${serviceLineNumber} has ended`),
    });
    const told = (await senderOf(portal).results()).filter((each) => each.requestId === requestId);
    expect(told.map((each) => each.status)).toEqual(['failed', 'failed']);
    const { result } = await admin(api.cancelRequest, { requestId });
    expect(result.summary).toContain('had already ended');
  });

  it('is not completed once its kit has been taken off', async () => {
    const request = await failedAtNaming();
    const { serviceLineNumber, result } = request;
    await admin(removeTerminal, { serviceLineNumber, terminalId: result.userTerminalId });
    expect((await resume(request)).error).toContain('is not on the line');
  });

  it('gives a line that is kept its name and client', async () => {
    const { clientId } = await portal.addClient('Example Keepers');
    const request = await failedAtNaming({ clientId, serviceLineName: 'Kept Site' });
    await admin(api.cancelRequest, { requestId: request.requestId, endLine: false });
    expect(await admin(getLine, request)).toMatchObject({ nickname: 'Kept Site', clientId });
  });

  it('leaves a line whose usage is not called refreshed while Starlink omits it', async () => {
    portal.faults.add({ path: /data-usage/, effect: { status: 403 } });
    const { serviceLineNumber } = await failedAtNaming();
    portal.faults.clear();
    setUsageFault(portal.store, serviceLineNumber, 'missing');
    await expect(admin(refreshLineUsage, { serviceLineNumber })).rejects.toThrow(
      'Starlink reported no usage for this line',
    );
  });
});

describe('a request', () => {
  const sudan = { address: '12 Example Road, Mutare, Zimbabwe', latitude: 18.97, longitude: 32.67 };

  it('stops before billing at a pin that lost its sign', async () => {
    const request = await runRequest(portal, activation(portal, sudan));
    expect(request.error).toMatch(/but -18.97, 32.67 fits it.*nothing is billed/);
    expect(madeFor(portal, sudan).lines).toBe(0);
    expect((await resume(request, { corrections: request.likelyPin })).status).toBe('completed');
  });

  it('takes a doubted pin that an admin confirms', async () => {
    const move = { ...sudan, address: '14 Example Road, Mutare, Zimbabwe' };
    const request = await runRequest(portal, lineRequest('address_change', lineAt(16), move));
    expect((await resume(request)).status).toBe('failed');
    await resume(request, { keepPin: true });
    expect((await admin(getLine, lineAt(16))).latitude).toBe(18.97);
  });

  it('is read as a tool sends it, and is the same request inside an envelope or not', async () => {
    const blanks = { clientId: '', priority: '', recurringDataBlocks: '' };
    const sent = activation(portal, { requestId: 12345, latitude: '-17.8', ...blanks });
    const envelope = { Type: 'Notification', TopicArn: 'orders', Message: JSON.stringify(sent) };
    await senderOf(portal).send(envelope);
    const done = { status: 'completed', request: { requestId: '12345', latitude: -17.8 } };
    expect(await outcomeOf(portal, { requestId: '12345' })).toMatchObject(done);
    expect(await admin(api.submitRequest, sent)).toMatchObject(done);
  });

  it('shows, and is found by, its client and line name', async () => {
    await portal.addClient('Example Ranches', [lineAt(17)]);
    await admin(
      api.submitRequest,
      lineRequest('unlocking', lineAt(17), {
        action: 'resume_service',
        productId: 'demo-business-fixed-1tb-usd',
      }),
    );
    const { items } = await admin(api.listRequests, { type: 'unlocking', search: 'ranches' });
    expect(items).toMatchObject([
      {
        clientName: 'Example Ranches',
        lineName: portal.lines[17].nickname,
        productName: 'Business Fixed 1 TB',
      },
    ]);
  });
});

describe('an IP policy change', () => {
  it('succeeds if only its reply was lost, and is in doubt if no effect shows', async () => {
    const line = lineAt(18);
    const publicIp = !simulated(line).publicIp;
    portal.faults.add({ method: 'PUT', effect: 'reply-lost' });
    await admin(setIpPolicy, { ...line, publicIp });
    expect((await admin(getLine, line)).publicIp).toBe(publicIp);
    portal.faults.clear();
    portal.faults.add({ method: 'PUT', effect: 'request-lost' });
    await expect(admin(setIpPolicy, { ...line, publicIp: !publicIp })).rejects.toMatchObject({
      code: 'starlink_unknown_outcome',
    });
  });
});

describe('clients', () => {
  it("keep both of two people's edits, unless they are of one field", async () => {
    const shown = await portal.addClient('Example Clinics');
    const save = (changes) => admin(clients.updateClient, { ...shown, ...changes, shown });
    await save({ contactPhone: '555 0100' });
    expect(await save({ notes: 'Gate 2' })).toMatchObject({
      contactPhone: '555 0100',
      notes: 'Gate 2',
    });
    await expect(save({ contactPhone: '555 0199' })).rejects.toMatchObject({
      status: 409,
      fields: { contactPhone: expect.stringContaining('555 0100') },
    });
  });

  it("pass a line on under today's date, on the day that it was assigned", async () => {
    const line = lineAt(19);
    const effectiveAt = '2027-03-11T00:00:00Z';
    const first = await portal.addClient('Example Morning', [line]);
    const { clientId } = await portal.addClient('Example Evening');
    await admin(clients.unassignLine, { ...first, ...line, effectiveAt });
    const serviceLineNumbers = [line.serviceLineNumber];
    await admin(clients.assignLines, { clientId, serviceLineNumbers, effectiveAt });
    expect((await admin(getLine, line)).clientId).toBe(clientId);
  });
});

it("finds a user's audit rows by their e-mail address", async () => {
  const email = 'auditee@example.com';
  await admin(inviteUser, { email, role: 'admin', fullName: 'Example Colleague' });
  portal.setPassword(email);
  await portal.as(email)(clients.createClient, { name: 'Example Audited' });
  const { items } = await admin(listAuditLog, { search: 'Auditee@Example.com' });
  expect(items.map((row) => row.action)).toEqual(['client.created', 'user.invited']);
});

describe('with a second account', () => {
  const other = usePortal({ lines: 1 });

  it("sends a line's request to the line's own account", async () => {
    const second = addDemoAccount(other.store, 'Second Reseller', 1, other.clock.now());
    await other.connect(second);
    const move = lineRequest('address_change', lines(other.store).all().at(-1), {
      address: '5 New Street, Lusaka, Zambia',
    });
    await expect(
      other.admin(api.submitRequest, { ...move, accountNumber: other.accountNumber }),
    ).rejects.toThrow(`is on the account ${second.accountNumber}`);
    expect(await runRequest(other, move)).toMatchObject({
      status: 'completed',
      accountNumber: second.accountNumber,
    });
  });
});
