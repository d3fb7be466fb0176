import { afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { listLines, syncFleet } from '#shared/fleet/contracts';
import { getSystemHealth } from '#shared/health/contracts';
import { HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { USAGE_JOB } from '#shared/usage/schedule';
import { LOCAL_TEMPLATE } from '../../infra/build/paths';
import { AwsError } from '../../infra/local/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { lines } from '../../infra/simulator/records';
import { setUsageFault } from '../../infra/simulator/usage/controls';
import { ADMIN, usePortal } from '../support/portal';
import { activation, lineRequest, runRequest, senderOf } from '../support/requests';
import { readTemplate } from '../support/template';

const portal = usePortal({
  lines: 4,
  connected: false,
  environment: { STARLINK_CALLS_PER_MINUTE: '40', FLEET_SIZE: '4' },
});

const alarms = readTemplate(LOCAL_TEMPLATE)
  .ofType('AWS::CloudWatch::Alarm')
  .filter((alarm) => alarm.Namespace === 'StarlinkPortal-local');

/** The values that CloudWatch would take from these log lines for the alarm's metric. */
function valuesOf({ Namespace, MetricName, Dimensions }, log) {
  const lines = log.split('\n').filter((line) => line.includes('"_aws"'));
  return lines
    .map((line) => JSON.parse(line))
    .flatMap((entry) => {
      const [declared] = entry._aws.CloudWatchMetrics;
      const dimensions = declared.Dimensions[0].map((Name) => ({ Name, Value: entry[Name] }));
      const matches =
        declared.Namespace === Namespace &&
        declared.Metrics.some(({ Name }) => Name === MetricName) &&
        JSON.stringify(dimensions) === JSON.stringify(Dimensions);
      return matches ? [entry[MetricName]] : [];
    });
}

function isCrossed(alarm, log) {
  const values = valuesOf(alarm, log);
  if (values.length === 0) return alarm.TreatMissingData === 'breaching';
  const statistics = { Sum: values.reduce((a, b) => a + b), Minimum: Math.min(...values) };
  return statistics[alarm.Statistic] >= alarm.Threshold;
}

/** Which alarms cross their threshold in a period that holds `work` and then a health check. */
async function crossedBy(work) {
  const from = portal.log().length;
  await work();
  await portal.fire('health');
  const period = () => portal.log().slice(from);
  await vi.waitFor(() => expect(period()).toContain('"BudgetUse"'), { timeout: 30_000 });
  return alarms.filter((alarm) => isCrossed(alarm, period())).map((alarm) => alarm.MetricName);
}

async function times(count, work) {
  for (let done = 0; done < count; done++) await work();
}

function failRequest(message) {
  portal.faults.add({ effect: { refusal: 'Injected' } });
  return runRequest(portal, message);
}

const FAULTS = {
  async ApiErrors() {
    const refuse = async () => {
      throw new AwsError('ValidationException', 'Injected');
    };
    portal.host.interceptors.add(refuse);
    await times(3, async () => {
      const { error } = (await portal.request(ADMIN, 'GET', '/lines')).body;
      expect(error.message).toContain(error.requestId);
      await expect.poll(portal.log).toContain(`"requestId":"${error.requestId}"`);
    });
    portal.host.interceptors.delete(refuse);
  },
  async StarlinkErrors() {
    portal.faults.add({ effect: { status: 503 } });
    await times(5, () => portal.passTime(MINUTE));
  },
  async CallsTurnedAway() {
    const { serviceLineNumber } = portal.lines[2];
    const { clientId } = await portal.addClient('Busy Lodges', [portal.lines[2]]);
    const { email } = await portal.addUser('busy@example.com', 'client', [clientId]);
    const [{ routers }] = terminalsOf(portal.store, serviceLineNumber);
    await times(24, () => portal.request(email, 'GET', `/routers/${routers[0].routerId}/config`));
  },
  async TelemetryGaps() {
    portal.faults.add({ times: 1, path: /stream/, effect: 'reply-lost' });
    await portal.passTime(15 * SECOND);
  },
  async FailedJobs() {
    portal.faults.add({ effect: { status: 403 } });
    await portal.admin(syncFleet);
    await portal.settle();
  },
  BudgetUse: () => times(37, () => portal.fire('telemetry')),
  ActivationFailed: () => failRequest(activation(portal)),
  UnlockingFailed: () =>
    failRequest(lineRequest('unlocking', portal.lines[0], { action: 'resume_service' })),
  AddressChangeFailed: () =>
    failRequest(
      lineRequest('address_change', portal.lines[1], {
        address: '1 Test Street, Harare',
        latitude: -17.8,
        longitude: 31.1,
      }),
    ),
  async RequestsRejected() {
    await senderOf(portal).send('not JSON');
    await portal.settle();
  },
  async LinesOverFleetSize() {
    const serviceLineNumber = 'SL-1000000-10000-10';
    lines(portal.store).put(serviceLineNumber, { ...portal.lines[0], serviceLineNumber });
    await portal.sync();
  },
  async TelemetryLag() {
    portal.faults.streamStalled = true;
    await portal.passTime(16 * MINUTE);
  },
  async FleetSyncAge() {
    portal.clock.advance(3 * HOUR);
  },
  async UsageRoundFailures() {
    setUsageFault(portal.store, portal.lines[0].serviceLineNumber, 'missing');
    portal.clock.advance(HOUR);
    await portal.fire(USAGE_JOB);
  },
  async UsageRoundAge() {
    portal.faults.add({ path: /data-usage/, effect: { status: 503 } });
    portal.clock.advance(3 * HOUR);
    await portal.fire(USAGE_JOB);
  },
};

/** These faults keep their alarm crossed until `recover`. */
const LASTING = ['UsageRoundFailures', 'FleetSyncAge', 'UsageRoundAge'];

async function recover() {
  setUsageFault(portal.store, portal.lines[0].serviceLineNumber, null);
  portal.clock.advance(HOUR);
  await portal.sync();
  await portal.fire(USAGE_JOB);
  await portal.fire('telemetry');
}

describe("the alarms on the portal's own metrics", () => {
  let beforeConnecting, onConnecting;

  beforeAll(async () => {
    beforeConnecting = await crossedBy(() => portal.clock.advance(9 * HOUR));
    onConnecting = await crossedBy(() => portal.connect());
  });
  afterEach(() => portal.faults.clear());

  it('are quiet before an account is connected, and after', () => {
    expect(beforeConnecting).toEqual([]);
    expect(onConnecting).toEqual([]);
  });

  it('go off when the health check sends nothing', () => {
    expect(
      alarms
        .filter((alarm) => isCrossed(alarm, ''))
        .map((alarm) => alarm.MetricName)
        .sort(),
    ).toEqual(['FleetSyncAge', 'TelemetryLag', 'UsageRoundAge']);
  });

  it('each have a fault here', () => {
    expect(alarms.map((alarm) => alarm.MetricName).sort()).toEqual(Object.keys(FAULTS).sort());
  });

  it.each(Object.keys(FAULTS))('%s crosses its threshold on its fault', async (name) => {
    if (LASTING.includes(name)) onTestFinished(recover);
    expect(await crossedBy(() => portal.passTime(80 * SECOND))).not.toContain(name);
    expect(await crossedBy(FAULTS[name])).toContain(name);
  });

  it('watch the figures that the health page shows', async () => {
    onTestFinished(recover);
    for (const name of LASTING) await FAULTS[name]();
    portal.clock.advance(MINUTE);
    await portal.fire('health');
    const oneLinePercent = 100 / (await portal.admin(listLines)).total;

    const { accounts, isCheckOverdue } = await portal.admin(getSystemHealth);
    expect(isCheckOverdue).toBe(false);
    expect(accounts).toMatchObject([
      { accountNumber: portal.accountNumber, gauges: { UsageRoundFailures: oneLinePercent } },
    ]);
    expect(accounts[0].gauges.FleetSyncAge).toBeGreaterThan(7 * 3600);
  });
});
