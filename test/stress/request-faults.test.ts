import { describe, expect, it, vi } from 'vitest';
import { getRequest, resumeRequest, submitRequest } from '#shared/requests/contracts';
import { WORKFLOW_STEPS } from '#shared/requests/workflows';
import { DAY, toIso } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addresses, lines, terminals } from '../../infra/simulator/records';
import { defaultConfigs, routerConfigs } from '../../infra/simulator/router-endpoints';
import { usePortal } from '../support/portal';
import { activation, lineRequest, madeFor, outcomeOf } from '../support/requests';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({
  lines: 38,
  environment: { RELEASE_NEEDS_APPROVAL: 'false', STARLINK_TIMEOUT_MS: '3000' },
});

const LINE = /^\/service-lines\/[^/]+$/;

/** The call of each step that a fault hits: its write, if it has one. */
const CALLS = {
  geocode_address: 'geocoder',
  create_address: ['POST', /^\/addresses$/],
  create_service_line: ['POST', /^\/service-lines$/],
  find_terminal: ['GET', /^\/user-terminals$/],
  assign_terminal: ['POST', /^\/service-lines\/.+\/user-terminals$/],
  update_nickname: ['PUT', /nickname$/],
  configure_terminal: ['PUT', /^\/routers\/configs\/assign$/],
  check_line: ['GET', LINE],
  save_final_usage: ['POST', /^\/data-usage/],
  cancel_line: ['DELETE', LINE],
  detach_terminals: ['DELETE', /^\/service-lines\/.+\/user-terminals/],
  remove_terminals: ['DELETE', /^\/user-terminals/],
  verify_release: ['GET', LINE],
  resume_line: ['PUT', /product$/],
  verify_service: ['GET', LINE],
  update_address: ['PUT', /^\/addresses/],
  verify_address: ['GET', /^\/addresses/],
};
const PURCHASES = ['create_service_line', 'resume_line'];

/** Each fault's effect at Starlink and at the geocoder, and the steps that it stops for an admin. */
const FAULTS = {
  'a 429': { effect: { status: 429, retryAfterSeconds: 30 }, geocoder: 429, stops: () => false },
  'a 500': { effect: { status: 500 }, geocoder: 500, stops: (step) => PURCHASES.includes(step) },
  'a refusal': { effect: { refusal: 'Nein' }, geocoder: 'no-match', stops: () => true },
  'a lost reply': { effect: 'reply-lost', geocoder: 504, stops: () => false },
  'a kill': { effect: 'reply-hangs', geocoder: 'hangs', stops: () => false },
};

const plainPositions = [12, 13, 14, 15, 16, 17, 18, 20, 22, 23, 24, 25, 26, 27, 28];
const takeLine = () => portal.lines[plainPositions.pop()];
const lineNow = (line) => lines(portal.store).get(line.serviceLineNumber);
const successes = (method, path) =>
  portal.starlinkCalls.filter(
    (call) => call.method === method && call.path === path && call.reply.status < 300,
  );
const historyOf = async (id, action) =>
  (await portal.storedItems('AUDIT')).filter(
    (row) => row.subject.id === id && row.action === action,
  );

/** A request of each workflow, and what Starlink must hold once it has completed. */
const CASES = {
  activation() {
    const [{ configId }] = routerConfigs(portal.store).all();
    defaultConfigs(portal.store).put(portal.accountNumber, { configId });
    const message = activation(portal, { latitude: null, longitude: null });
    const check = async ({ serviceLineNumber }) => {
      expect(madeFor(portal, message)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
      expect(lineNow({ serviceLineNumber }).nickname).toBe(message.serviceLineName);
      expect(terminalsOf(portal.store, serviceLineNumber)).toMatchObject([
        { kitSerialNumber: message.kitId, routers: [{ configId }] },
      ]);
      expect(await historyOf(serviceLineNumber, 'terminal.added')).toHaveLength(1);
    };
    return { message, check };
  },
  release_kit() {
    const line = takeLine();
    const [{ userTerminalId }] = terminalsOf(portal.store, line.serviceLineNumber);
    const check = async () => {
      expect(lineNow(line).active).toBe(false);
      expect(terminals(portal.store).get(userTerminalId).accountNumber).toBeNull();
      expect(await historyOf(line.serviceLineNumber, 'terminal.removed')).toHaveLength(1);
    };
    return { message: lineRequest('unlocking', line), check };
  },
  resume_service() {
    const line = takeLine();
    lines(portal.store).put(line.serviceLineNumber, {
      ...line,
      active: false,
      endDate: toIso(Date.parse(line.startDate) + DAY),
    });
    const check = () => {
      expect(lineNow(line)).toMatchObject({ active: true, endDate: null });
      expect(successes('PUT', `/service-lines/${line.serviceLineNumber}/product`)).toHaveLength(1);
    };
    return { message: lineRequest('unlocking', line, { action: 'resume_service' }), check };
  },
  address_change() {
    const line = takeLine();
    const address = `${plainPositions.length} New Street, Mutare, Zimbabwe`;
    const check = () => {
      expect(madeFor(portal, { address })).toEqual({ addresses: 1, lines: 1, attachments: 1 });
      expect(addresses(portal.store).get(line.addressReferenceId).longitude).toBeCloseTo(32.67, 1);
    };
    return { message: lineRequest('address_change', line, { address }), check };
  },
};

/** Breaks every step once, as it begins. `hit` lists the steps whose call met the fault. */
function breakEveryStep({ effect, geocoder }) {
  const armed = new Set();
  const hit = [];
  let step;
  let geocoderCalls = 0;
  const take = portal.faults.take.bind(portal.faults);
  const watch = vi.spyOn(portal.faults, 'take').mockImplementation((...call) => {
    const taken = take(...call);
    if (taken) hit.push(step);
    return taken;
  });
  const breakGeocoder = async (call, proceed) => {
    if (call.service !== 'geo-places') return proceed();
    const isFirst = ++geocoderCalls === 1;
    if (isFirst) hit.push(step);
    if (geocoder === 'hangs') return isFirst ? new Promise(() => {}) : proceed();
    if (geocoder === 'no-match') return isFirst ? { ResultItems: [] } : proceed();
    // The SDK itself tries three times.
    if (geocoderCalls <= 3) throw new AwsError('InternalServerException', 'Broken', geocoder);
    return proceed();
  };
  const attach = () => {
    const { runner } = functions.of(portal.host).find('request-steps');
    const invoke = runner.invoke.bind(runner);
    portal.host.interceptors.add(breakGeocoder);
    runner.invoke = (event) => {
      step = event.task;
      if (Array.isArray(CALLS[step]) && !armed.has(step)) {
        const [method, path] = CALLS[step];
        portal.faults.add({ method, path, times: 1, effect });
        armed.add(step);
      }
      return invoke(event);
    };
    return () => {
      delete runner.invoke;
      portal.host.interceptors.delete(breakGeocoder);
    };
  };
  let detach = attach();
  const restart = async () => {
    await portal.restart();
    detach = attach();
  };
  const end = () => {
    watch.mockRestore();
    detach();
  };
  return { hit, restart, end };
}

describe.each(Object.keys(CASES))('every step of %s', (workflow) => {
  const steps = WORKFLOW_STEPS[workflow];

  it.for(Object.keys(FAULTS))('survives %s', async (name, { onTestFinished }) => {
    portal.clock.advance(120_000);
    const { message, check } = CASES[workflow]();
    const { requestId } = message;
    const breaker = breakEveryStep(FAULTS[name]);
    onTestFinished(breaker.end);
    await portal.admin(submitRequest, message);
    for (const step of name === 'a kill' ? steps : []) {
      await vi.waitUntil(() => breaker.hit.includes(step), { timeout: 60_000, interval: 20 });
      await breaker.restart();
    }

    const stoppedAt = [];
    let request = await outcomeOf(portal, message);
    while (request.status === 'failed' && stoppedAt.length <= steps.length) {
      stoppedAt.push(request.steps.find((step) => step.status === 'failed').name);
      expect(request.error).toMatch(/resume the request/i);
      if (workflow === 'activation') {
        const says = { none: 'nothing is billed', unknown: 'may exist', exists: 'is being billed' };
        expect(request.error).toContain(says[request.billedLine]);
        expect(madeFor(portal, message).lines).toBe(request.billedLine === 'exists' ? 1 : 0);
      }
      await portal.admin(resumeRequest, { requestId, orderAgain: request.orderUnconfirmed });
      request = await outcomeOf(portal, message);
    }

    expect(breaker.hit).toEqual(steps);
    expect(stoppedAt).toEqual(steps.filter(FAULTS[name].stops));
    expect(request.status).toBe('completed');
    await check(request);
  });
});

describe('the order for a line', () => {
  const order = { method: 'POST', path: /^\/service-lines$/, times: 1 };

  it('is not repeated when it succeeds but times out', async () => {
    const message = activation(portal);
    portal.faults.add({ ...order, effect: 'reply-hangs' });
    await portal.admin(submitRequest, message);
    expect((await outcomeOf(portal, message)).status).toBe('completed');
    expect(madeFor(portal, message)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
  });

  it('is not repeated, even by a resume, while Starlink has a line that it does not list', async () => {
    const message = activation(portal);
    const { requestId } = message;
    let hidden;
    const hide = ({ method, path }) => {
      if (method !== 'POST' || path !== '/service-lines') return;
      hidden = lines(portal.store).all().at(-1);
      lines(portal.store).delete(hidden.serviceLineNumber);
    };
    portal.simulator.on('call', hide);
    portal.faults.add({ ...order, effect: 'reply-lost' });
    await portal.admin(submitRequest, message);
    expect(await outcomeOf(portal, message)).toMatchObject({
      status: 'failed',
      billedLine: 'unknown',
    });
    portal.simulator.off('call', hide);

    const rival = activation(portal, { kitId: message.kitId });
    await portal.admin(submitRequest, rival);
    expect((await outcomeOf(portal, rival)).error).toContain(`Request ${requestId} has already`);
    await portal.admin(resumeRequest, { requestId });
    expect((await outcomeOf(portal, message)).status).toBe('failed');
    expect([madeFor(portal, message).lines, madeFor(portal, rival).lines]).toEqual([0, 0]);

    lines(portal.store).put(hidden.serviceLineNumber, hidden);
    await portal.admin(resumeRequest, { requestId, orderAgain: true });
    await portal.settle();
    expect(await portal.admin(getRequest, { requestId })).toMatchObject({
      status: 'completed',
      serviceLineNumber: hidden.serviceLineNumber,
    });
    expect(madeFor(portal, message)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
  });
});

it.skipIf(!hasStarlinkOpenApi)("makes only calls that Starlink's contract allows", () => {
  const { problems, checked } = checkAgainstStarlink(portal.starlinkCalls);
  expect(problems).toEqual([]);
  expect(checked).toEqual(expect.arrayContaining(['POST /service-lines', 'POST /addresses']));
});
