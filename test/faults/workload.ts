import { addEmailRecipient } from '#shared/notices/contracts';
import { USERS } from './cast';
import { Clients } from './topics/clients';
import { Fleet } from './topics/fleet';
import { Packages, TopUps } from './topics/purchases';
import { Requests } from './topics/requests';
import { Routers } from './topics/routers';
import { Statements } from './topics/statements';
import { Terminals } from './topics/terminals';
import { Users } from './topics/users';

/** How often each role takes each action, relative to its others. */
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
  tech_admin: { createClient: 2, editClient: 2, assign: 3, unassign: 3, saveWifi: 2, list: 1 },
  client: { list: 3, open: 3, saveWifi: 1, showPassword: 1 },
};

/**
 * What 50 users do, and a record of what each was told. A topic has `actions`, and a `check` that
 * yields each broken promise. It may `prepare` before the faults and `recover` after them.
 */
export class Workload {
  /** `{ user, operation, input, status, reply, error }` of every call. */
  calls = [];
  /** From 0. */
  round = 0;
  #serial = 0;

  constructor(portal, rounds) {
    Object.assign(this, { portal, rounds });
    this.requests = new Requests(this);
    const others = [Clients, Fleet, TopUps, Packages, Routers, Terminals, Users];
    // Statements come last, as their check moves the clock by a month.
    this.topics = [...others.map((Topic) => new Topic(this)), this.requests, new Statements(this)];
    this.actions = Object.assign({}, ...this.topics.map((topic) => topic.actions));
  }

  async prepare() {
    const { portal } = this;
    await portal.admin(addEmailRecipient, { address: 'staff@example.com', offlineMinutes: 5 });
    for (const topic of this.topics) await topic.prepare?.();
    const users = Object.entries(USERS).flatMap(([role, count]) =>
      Array.from({ length: count }, (_, number) => {
        const clientIds = role === 'client' ? [this.ownClient.clientId] : [];
        return portal.addUser(`${role}-${number}@example.com`, role, clientIds);
      }),
    );
    this.users = await Promise.all(users);
  }

  numberAt = (position) => this.portal.lines[position].serviceLineNumber;

  callsOf(operation) {
    return this.calls.filter((call) => call.operation === operation);
  }

  /** `send(email, operation, input)` resolves to the answer, whatever it is. */
  callerFor(send, user) {
    return async (operation, input = {}) => {
      const call = { user, operation, input, ...(await send(user.email, operation, input)) };
      this.calls.push(call);
      return call;
    };
  }

  /** One action. Its `mark` is a text by which its effects are found again. */
  act(send, user, random) {
    const choices = Object.entries(WEIGHTS[user.role]).flatMap(([name, weight]) =>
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
