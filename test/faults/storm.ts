import { MINUTE } from '#shared/time/durations';
import { Random } from '../../infra/simulator/random';
import { FLEET_SIZES } from './cast';
import { HostProcess } from './host-process';
import { StarlinkFaults } from './starlink-faults';

export const SCHEDULES = [
  'upkeep',
  'requests',
  'fleet-sync',
  'usage-round',
  'telemetry-roll-up',
  'removal-clean-up',
  'notices',
  'data-rule-watch',
  'suspensions',
  'webhooks',
];

const ACTIONS_PER_ROUND = 2;
const READS_PER_ROUND = 3;
/** Longer than the leases of calls and jobs, so that what a kill left behind is taken up in the next round. */
export const ROUND_MS = 3 * MINUTE;

const EVERY_FUNCTION = [
  'api',
  'admin-api',
  'authorizer',
  'jobs',
  'collector',
  'request-steps',
  'request-dispatcher',
  'webhooks',
];

/** As a share of a round's actions. An ambush needs calls of its kind that are still to come. */
const LATEST_ARMING = { any: 1, purchase: 0.7, change: 0.7, read: 0.1 };

/** Who is killed in a round, and when. Rounds take these in turn. */
const KILLS = [
  { victims: ['api', 'request-steps', 'jobs'], moment: 'purchase' },
  { victims: ['host'], moment: 'read' },
  { victims: ['collector', 'jobs'], moment: 'read' },
  { victims: ['host'], moment: 'any' },
  { victims: EVERY_FUNCTION, moment: 'any' },
  { victims: ['host'], moment: 'purchase' },
  { victims: ['api', 'request-steps', 'jobs'], moment: 'change' },
  { victims: ['host'], moment: 'change' },
];

/** Rounds of work under faults, on a portal whose own host is stopped. */
export class Storm {
  /** How often each fault struck. */
  injected = {};
  rounds = 0;
  #collectorMishaps = 0;

  constructor(portal, workload, seed) {
    Object.assign(this, { portal, workload, seed });
  }

  /** One for each account at a kill of the collector, and for each lost reply of the stream and failed store. */
  get readsAtRisk() {
    return this.#collectorMishaps + this.starlink.lostReads;
  }

  #note = (fault, principal = '') => {
    this.injected[fault] = (this.injected[fault] ?? 0) + 1;
    if (fault === 'exhausted' && /Collector/.test(principal)) this.#collectorMishaps++;
  };

  async run({ rounds, until, onRound }) {
    const { portal, seed } = this;
    const environment = { ...portal.environment, STARLINK_TIMEOUT_MS: '1500' };
    this.starlink = new StarlinkFaults(portal.faults, new Random(seed, -1), this.#note);
    this.host = new HostProcess(portal, environment, new Random(seed, -2), this.#note);
    try {
      while (this.rounds < rounds && Date.now() < until) {
        await this.#round(new Random(seed, this.rounds), KILLS[this.rounds % KILLS.length]);
        onRound(++this.rounds);
      }
    } finally {
      this.starlink.stop();
      this.#collectorMishaps += FLEET_SIZES.length;
      await this.host.kill();
    }
  }

  #kill(victim) {
    if (victim === 'host' || victim === 'collector') this.#collectorMishaps += FLEET_SIZES.length;
    this.#note(victim === 'host' ? 'hostKilled' : 'functionKilled');
    return victim === 'host' ? this.host.killAndRestart() : this.host.ask('killFunction', victim);
  }

  async #round(random, { victims, moment }) {
    const { host, workload } = this;
    await host.advanceClock(ROUND_MS);
    workload.round = this.rounds;
    await workload.requests.send(random);

    let killing;
    const strike = () => (killing ??= Promise.all(victims.map((victim) => this.#kill(victim))));
    const arm = () => (moment === 'any' ? strike() : this.starlink.ambush(moment, strike));
    const actions = workload.users.length * ACTIONS_PER_ROUND;
    let actionsToArm = random.int(1, actions * LATEST_ARMING[moment]);

    const work = async (user, own) => {
      for (let done = 0; done < ACTIONS_PER_ROUND; done++) {
        await workload.act((...call) => host.call(...call), user, own);
        if (--actionsToArm === 0) arm();
      }
    };
    // EventBridge delivers at least once, so every schedule fires twice.
    const fireTwice = (name) => Promise.all([host.ask('fire', name), host.ask('fire', name)]);
    const collect = async () => {
      for (let read = 0; read < READS_PER_ROUND; read++) await fireTwice('telemetry');
    };
    await Promise.all([
      ...workload.users.map((user) => work(user, new Random(random.int(0, 2 ** 31)))),
      ...SCHEDULES.map(fireTwice),
      collect(),
    ]);
    this.starlink.callOffAmbushes();
    await strike();
    await host.ask('settle');
  }
}
