import { addEmailRecipient } from '#shared/notices/contracts';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { lines } from '../../infra/simulator/records';
import { FLEET_SIZES, START, USERS } from './cast';
import { Batches } from './topics/batches';
import { Clients } from './topics/clients';
import { Events } from './topics/events';
import { Fleet } from './topics/fleet';
import { Invoices } from './topics/invoices';
import { Keys } from './topics/keys';
import { Payments } from './topics/payments';
import { Packages, TopUps } from './topics/purchases';
import { Requests } from './topics/requests';
import { Routers } from './topics/routers';
import { Rules } from './topics/rules';
import { Sales } from './topics/sales';
import { Statements } from './topics/statements';
import { Suspensions } from './topics/suspensions';
import { Terminals } from './topics/terminals';
import { Users } from './topics/users';

/** How often each job takes each action, relative to its others. */
const WEIGHTS = {
  admin: {
    topUp: 3,
    repeatTopUp: 1,
    changePackage: 2,
    repeatPackage: 1,
    changeTerminal: 2,
    rename: 1,
    tendRequests: 2,
    closeMonth: 2,
    invite: 1,
    changeAccess: 3,
    sync: 1,
    assign: 1,
  },
  bookkeeper: {
    invoice: 4,
    credit: 2,
    repeatInvoice: 1,
    issueMonth: 2,
    pay: 3,
    reverse: 1,
    writeOff: 1,
    repeatPayment: 1,
    settleDebt: 1,
    poll: 1,
  },
  operator: {
    startBatch: 2,
    repeatBatch: 1,
    tendBatch: 1,
    raiseLimits: 2,
    raiseBuyingLimits: 2,
    refreshUsage: 2,
    pressDebtor: 3,
    protect: 1,
  },
  integrator: { makeKey: 2, useKey: 4, revokeKey: 2, poll: 1 },
  buyer: { buy: 3, repeatBuy: 1 },
  technician: { createClient: 2, editClient: 2, assign: 3, unassign: 3, saveWifi: 2, list: 1 },
  customer: { list: 3, open: 3, poll: 1, saveWifi: 1, showPassword: 1 },
};

/**
 * What the users do, and a record of what each was told. A topic has `actions`, a `check` that
 * yields each broken promise, and counts of what it `reached`, without which that check says nothing.
 * It may `stock` the simulator, `prepare` before the faults, and `recover` after them.
 */
export class Workload {
  /** `{ user, operation, input, status, reply, error }` of every call. */
  calls = [];
  /** From 0. */
  round = 0;
  #serial = 0;
  #counts = new Map();

  constructor(portal, rounds) {
    Object.assign(this, { portal, rounds });
    this.requests = new Requests(this);
    this.events = new Events(this);
    const others = [
      Clients,
      Fleet,
      TopUps,
      Packages,
      Routers,
      Terminals,
      Users,
      Suspensions,
      Invoices,
      Payments,
      Rules,
      Batches,
      Keys,
      Sales,
    ];
    // Statements come last, as their check moves the clock by a month.
    this.topics = [
      ...others.map((Topic) => new Topic(this)),
      this.requests,
      this.events,
      new Statements(this),
    ];
    this.actions = Object.assign({}, ...this.topics.map((topic) => topic.actions));
  }

  async prepare() {
    const { portal } = this;
    const environment = { WEBHOOK_TEST_ORIGIN: await this.events.listen() };
    await portal.start({ lines: FLEET_SIZES[0], now: START, connected: false, environment });
    const second = addDemoAccount(portal.store, 'Second', FLEET_SIZES[1], portal.clock.now());
    portal.lines = lines(portal.store).all();
    this.accountNumbers = [portal.accountNumber, second.accountNumber];
    for (const topic of this.topics) topic.stock?.();
    for (const credential of [portal.credential, second]) await portal.connect(credential);

    await portal.admin(addEmailRecipient, { address: 'staff@example.com', offlineMinutes: 5 });
    for (const topic of this.topics) await topic.prepare?.();
    const users = Object.entries(USERS).flatMap(([job, { role, level, count }]) =>
      Array.from({ length: count }, async (_, number) => {
        const { clientId } = job === 'buyer' ? this.buyingClient : this.ownClient;
        const clientIds = role === 'client' ? [clientId] : [];
        return {
          ...(await portal.addUser(`${job}-${number}@example.com`, role, clientIds, level)),
          job,
        };
      }),
    );
    this.users = await Promise.all(users);
  }

  numberAt = (position) => this.portal.lines[position].serviceLineNumber;

  /** A count that no other order on the line has, by which Starlink's calls are told apart. */
  nextCount(serviceLineNumber, least = 1) {
    const count = Math.max(least, (this.#counts.get(serviceLineNumber) ?? 0) + 1);
    this.#counts.set(serviceLineNumber, count);
    return count;
  }

  callsOf(operation) {
    return this.calls.filter((call) => call.operation === operation);
  }

  /** Every topic's counts, since the portal started. */
  async reached() {
    const items = await this.portal.storedItems();
    return Object.assign({}, ...this.topics.map((topic) => topic.reached({ items })));
  }

  /** `send(user, operation, input)` resolves to the answer, whatever it is. */
  callerFor(send, user) {
    const caller = async (operation, input = {}) => {
      const call = { user, operation, input, ...(await send(user, operation, input)) };
      this.calls.push(call);
      return call;
    };
    return Object.assign(caller, { as: (other) => this.callerFor(send, other) });
  }

  /** One action. Its `mark` is a text by which its effects are found again. */
  act(send, user, random) {
    const choices = Object.entries(WEIGHTS[user.job]).flatMap(([name, weight]) =>
      Array(weight).fill(name),
    );
    return this.actions[random.pick(choices)]({
      user,
      random,
      call: this.callerFor(send, user),
      mark: `mark-${String(++this.#serial).padStart(6, '0')}`,
      lineAt: (positions) => this.numberAt(random.pick(positions)),
    });
  }
}
