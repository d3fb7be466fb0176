import * as clients from '#shared/clients/contracts';
import { getLine, listLines, syncFleet } from '#shared/fleet/contracts';
import { MAX_BLOCK_COUNT } from '#shared/catalog/product';
import { renameLine, topUpLine } from '#shared/line-actions/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { activation } from '../support/requests';

const USERS = { admin: 20, tech_admin: 20, client: 10 };

/** Positions in the fleet. Few, so that users collide. */
const OF_THE_CLIENT_USERS = [1, 2];
const CHANGING_HANDS = [3, 5, 9, 10, 11, 13];
const WITH_TOP_UPS = [0, 4, 8, 12];

const ACTIONS = {
  admin: ['topUp', 'topUp', 'repeatTopUp', 'rename', 'activate', 'sync', 'assign', 'list'],
  tech_admin: ['createClient', 'editClient', 'assign', 'assign', 'unassign', 'unassign', 'list'],
  client: ['list', 'open'],
};

export const isAcknowledged = ({ status }) => status >= 200 && status < 300;
/** The caller was told that nothing happened. */
export const isRefused = ({ status }) => status >= 400 && status < 500;

/** What 50 users do, and a record of what each was told. */
export class Workload {
  /** `{ user, operation, input, status, reply, error }` of every call. */
  calls = [];
  users = [];
  /** Every activation, whether sent by queue or over HTTP. */
  activations = [];
  #serial = 0;
  #topUpCounts = new Map();

  constructor(portal) {
    this.portal = portal;
  }

  async prepare() {
    const { portal } = this;
    this.ownLines = OF_THE_CLIENT_USERS.map((position) => portal.lines[position]);
    const { clientId } = await portal.addClient('Own Client', this.ownLines);
    this.sharedClients = [await portal.addClient('Shared A'), await portal.addClient('Shared B')];
    await portal.admin(addEmailRecipient, { address: 'staff@example.com', offlineMinutes: 5 });
    for (const [role, count] of Object.entries(USERS)) {
      for (let number = 0; number < count; number++) {
        const email = `${role}-${number}@example.com`;
        this.users.push(await portal.addUser(email, role, role === 'client' ? [clientId] : []));
      }
    }
  }

  callsOf(operation) {
    return this.calls.filter((call) => call.operation === operation);
  }

  newActivation() {
    const message = activation(this.portal);
    this.activations.push(message);
    return message;
  }

  /** `send(email, operation, input)` resolves to the answer, whatever it is. */
  async call(send, user, operation, input) {
    const call = { user, operation, input, ...(await send(user.email, operation, input)) };
    this.calls.push(call);
    return call;
  }

  /** The top-ups that no answer has confirmed, which a user would send again as they were. */
  openTopUps() {
    const calls = this.callsOf(topUpLine);
    const done = new Set(calls.filter(isAcknowledged).map(({ input }) => input));
    const open = calls.filter((call) => !done.has(call.input) && !isRefused(call));
    return [...new Map(open.map((call) => [call.input, call])).values()];
  }

  act(send, user, random) {
    const call = (operation, input = {}) => this.call(send, user, operation, input);
    const lineAt = (positions) => this.portal.lines[random.pick(positions)].serviceLineNumber;
    const mark = `mark-${String(++this.#serial).padStart(6, '0')}`;
    const { clientId, name } = random.pick(this.sharedClients);

    const actions = {
      list: () => call(listLines),
      open: () => call(getLine, random.pick(this.portal.lines.slice(0, 4))),
      sync: () => call(syncFleet),
      createClient: () => call(clients.createClient, { name: mark }),
      editClient: () => call(clients.updateClient, { clientId, name, notes: mark }),
      assign: () =>
        call(clients.assignLines, { clientId, serviceLineNumbers: [lineAt(CHANGING_HANDS)] }),
      unassign: () =>
        call(clients.unassignLine, { clientId, serviceLineNumber: lineAt(CHANGING_HANDS) }),
      rename: () => call(renameLine, { serviceLineNumber: lineAt(CHANGING_HANDS), nickname: mark }),
      activate: () =>
        random.next() < 0.15 ? call(submitRequest, this.newActivation()) : actions.list(),
      topUp: () => {
        const serviceLineNumber = lineAt(WITH_TOP_UPS);
        // Starlink keeps no purchase id, so the count is what tells a line's purchases apart.
        const count = (this.#topUpCounts.get(serviceLineNumber) ?? 0) + 1;
        if (count > MAX_BLOCK_COUNT) return actions.list();
        this.#topUpCounts.set(serviceLineNumber, count);
        const order = { serviceLineNumber, purchaseId: mark, count };
        const clicks = random.next() < 0.25 ? [order, order] : [order];
        return Promise.all(clicks.map((each) => call(topUpLine, each)));
      },
      repeatTopUp: () => {
        const open = this.openTopUps();
        return open.length > 0 ? call(topUpLine, random.pick(open).input) : actions.list();
      },
    };
    return actions[random.pick(ACTIONS[user.role])]();
  }
}
