import { beforeEach, describe, expect, it } from 'vitest';
import { getFleetHealth, getLine } from '#shared/fleet/contracts';
import {
  getLatestTelemetry,
  rebootRouter,
  rebootTerminal,
  setIpPolicy,
} from '#shared/telemetry/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { eventBus } from '../../infra/local/event-bus';
import { silenceDevice, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { terminals } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({ lines: 14 });
const auditRows = () => portal.storedItems('AUDIT');
let earlierRows = [];

beforeEach(async () => {
  portal.faults.clear();
  // Whatever an earlier test restarted or silenced has settled by then.
  await portal.passTime(6 * MINUTE);
  await portal.passTime(MINUTE);
  portal.starlinkCalls.length = 0;
  earlierRows = (await auditRows()).map(({ sk }) => sk);
});

const latest = (position) => portal.admin(getLatestTelemetry, portal.lines[position]);
const commands = () => portal.starlinkCalls.filter((call) => /reboot|public-ip/.test(call.path));
const audited = async (action) =>
  (await auditRows())
    .filter((row) => row.action === action && !earlierRows.includes(row.sk))
    .map((row) => row.result);

function devicesOf(position) {
  const { serviceLineNumber } = portal.lines[position];
  const [terminal] = terminalsOf(portal.store, serviceLineNumber);
  const { userTerminalId: terminalId, routers } = terminal;
  return { serviceLineNumber, terminalId, routerId: routers[0].routerId, terminal };
}

function lastSent(type, deviceId) {
  const { data } = portal.starlinkCalls.findLast((call) => call.path.includes('stream')).reply.body;
  const rows = data.values.filter((row) => row[0] === type && row[2].endsWith(deviceId));
  const row = rows.sort((a, b) => a[1] - b[1]).at(-1);
  return Object.fromEntries(data.columnNamesByDeviceType[type].map((name, at) => [name, row[at]]));
}

describe('the latest readings', () => {
  it("are Starlink's newest rows, for each terminal and router", async () => {
    await portal.passTime(6 * MINUTE);
    const { terminals: pair } = await latest(2);
    expect(pair).toHaveLength(2);
    for (const { terminalId, reading } of pair) {
      const sent = lastSent('u', terminalId);
      expect(Date.parse(reading.at)).toBe(Math.round(sent.UtcTimestampNs / 1e6));
      expect(reading).toMatchObject({
        downlink: expect.closeTo(sent.DownlinkThroughput, 2),
        latency: sent.PingLatencyMsAvg,
        signal: 1,
        uptimeSeconds: sent.Uptime,
        softwareVersion: sent.RunningSoftwareVersion,
      });
    }
    const { routers: mesh } = await latest(1);
    expect(mesh).toHaveLength(3);
    for (const { routerId, reading } of mesh) {
      const sent = lastSent('r', routerId);
      expect(reading).toMatchObject({
        clients: sent.Clients,
        clients5Ghz: sent.Clients5Ghz,
        uptimeSeconds: sent.WifiUptimeS,
        isRepeater: sent.WifiIsRepeater,
        isBypassed: false,
      });
    }
  });

  it('name the active alerts, and are null for a device that never reported', async () => {
    expect((await latest(9)).terminals[0].reading.alerts).toEqual(['high_time_obstruction']);
    expect(await latest(6)).toMatchObject({
      terminals: [{ reading: null }],
      routers: [{ reading: null }],
    });
  });

  it('cost no write of slow values while those stay the same', async () => {
    const { writeUnits } = await portal.measure(() => portal.passTime(6 * MINUTE), 'SLOW#');
    expect(writeUnits).toBe(0);
  });
});

describe('a status', () => {
  it("survives a missed sample, and is announced only when it changes, to that line's client", async () => {
    const { clientId } = await portal.addClient('Example Mine', [portal.lines[13]]);
    const heard = [];
    eventBus.of(portal.host).observer.on('event', ({ detail }) => {
      if (detail.topics?.includes('status')) heard.push(detail.clientIds);
    });
    const { serviceLineNumber, terminalId } = devicesOf(13);
    silenceDevice(portal.store, terminalId, portal.clock.now(), portal.clock.now() + 20 * SECOND);
    await portal.passTime(20 * SECOND);
    expect((await portal.admin(getLine, { serviceLineNumber })).status).toBe('online');

    silenceLine(portal.store, serviceLineNumber, portal.clock.now());
    await portal.passTime(3 * MINUTE);
    expect(heard).toEqual([]);
    await portal.passTime(3 * MINUTE);
    await portal.passTime(MINUTE);
    expect(heard).toEqual([[clientId]]);
  });

  it('that is known again after a pause in collection also clears the stale notice', async () => {
    const heard = [];
    eventBus.of(portal.host).observer.on('event', ({ detail }) => heard.push(detail.topics));
    await portal.passTime(6 * MINUTE);
    expect(heard).toContainEqual(expect.arrayContaining(['status', 'accounts']));
    expect(getFleetHealth.topics).toContain('accounts');
  });
});

describe('a reboot', () => {
  it('restarts the router alone, or the terminal, under any form of its id', async () => {
    const { serviceLineNumber, terminalId, routerId } = devicesOf(0);
    const uptimes = async () => {
      await portal.passTime(3 * MINUTE);
      const { terminals: dishes, routers } = await latest(0);
      return [dishes[0], routers[0]].map(({ reading }) => reading.uptimeSeconds < 120);
    };
    await portal.admin(rebootRouter, {
      serviceLineNumber,
      routerId: `Router-${routerId.toLowerCase()}`,
    });
    expect(await uptimes()).toEqual([false, true]);
    await portal.admin(rebootTerminal, { serviceLineNumber, terminalId: `ut${terminalId}` });
    expect((await uptimes())[0]).toBe(true);
    expect(commands().map((call) => call.path)).toEqual([
      `/routers/${routerId}/reboot`,
      `/user-terminals/${terminalId}/reboot`,
    ]);
    expect([await audited('router.rebooted'), await audited('terminal.rebooted')]).toEqual([
      ['succeeded'],
      ['succeeded'],
    ]);
  });

  it("gives Starlink's reason for a refusal, and is not repeated when its answer is lost", async () => {
    portal.faults.add({
      times: 1,
      path: /reboot/,
      effect: { refusal: 'The terminal is updating' },
    });
    await expect(portal.admin(rebootTerminal, devicesOf(1))).rejects.toMatchObject({
      status: 422,
      message: expect.stringContaining('The terminal is updating'),
    });
    portal.faults.add({ times: 1, path: /reboot/, effect: 'reply-lost' });
    await expect(portal.admin(rebootTerminal, devicesOf(1))).rejects.toThrow(
      'may have taken effect',
    );
    expect(commands()).toHaveLength(2);
  });

  it('is not sent to a device of another line, even one that moved since the last sync', async () => {
    const { terminal, ...own } = devicesOf(5);
    const elsewhere = { ...devicesOf(3), serviceLineNumber: own.serviceLineNumber };
    terminals(portal.store).put(own.terminalId, {
      ...terminal,
      serviceLineNumber: portal.lines[4].serviceLineNumber,
    });
    for (const operation of [rebootTerminal, rebootRouter]) {
      await expect(portal.admin(operation, elsewhere)).rejects.toMatchObject({ status: 404 });
      await expect(portal.admin(operation, own)).rejects.toMatchObject({ status: 409 });
    }
    expect(commands()).toEqual([]);
  });
});

describe('the IP policy', () => {
  const policyOf = async (line) => (await portal.admin(getLine, line)).publicIp;

  it('shows at once, and the addresses follow it', async () => {
    const line = portal.lines[3];
    const addresses = async () => {
      await portal.passTime(30 * SECOND);
      return (await latest(3)).terminals[0].addresses;
    };
    expect(await addresses()).toBeNull();
    await portal.admin(setIpPolicy, { ...line, publicIp: true });
    expect(await policyOf(line)).toBe(true);
    expect((await addresses()).ipv4).toEqual([expect.stringMatching(/^203\.0\.113\./)]);
    await portal.admin(setIpPolicy, { ...line, publicIp: false });
    // Before Starlink has reported anything since the switch.
    const [terminal] = (await portal.admin(getLatestTelemetry, line)).terminals;
    expect(terminal.addresses).toMatchObject({ ipv4: [], ipv6Ue: [], ipv6Cpe: [] });
    expect(await audited('line.ip_policy_changed')).toEqual(['succeeded', 'succeeded']);
  });

  it('stays as it was when Starlink refuses', async () => {
    const line = portal.lines[8];
    portal.faults.add({ path: /public-ip/, effect: { refusal: 'This plan has no public IP' } });
    await expect(portal.admin(setIpPolicy, { ...line, publicIp: true })).rejects.toThrow(
      'This plan has no public IP',
    );
    expect(await policyOf(line)).toBe(false);
    expect(await audited('line.ip_policy_changed')).toEqual(['failed']);
  });
});

it.skipIf(!hasStarlinkOpenApi)(
  "sends commands as Starlink's OpenAPI file describes them",
  async () => {
    await portal.admin(rebootRouter, devicesOf(10));
    await portal.admin(rebootTerminal, devicesOf(10));
    await portal.admin(setIpPolicy, { ...portal.lines[10], publicIp: true });
    expect(checkAgainstStarlink(commands())).toEqual({
      problems: [],
      undeclared: [],
      checked: [
        expect.stringMatching(/routers.*reboot/),
        expect.stringMatching(/user-terminals.*reboot/),
        expect.stringMatching(/public-ip/),
      ],
    });
  },
);
