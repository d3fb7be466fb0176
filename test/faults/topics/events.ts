import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { addEventWebhook, listEvents } from '#shared/webhooks/contracts';
import { auditRows, isAcknowledged } from '../calls';
import { ledgerEntries } from './payments';

const ENTRY_EVENTS = {
  invoice: 'invoice.issued',
  credit_note: 'invoice.credited',
  payment: 'payment.received',
  reversal: 'payment.reversed',
  write_off: 'invoice.written_off',
};
const AUDITED_EVENTS = {
  'line.assigned': 'line.assigned',
  'line.unassigned': 'line.unassigned',
  'line.suspended': 'suspension.line_cut',
  'line.suspension_ended': 'suspension.line_restored',
};
const PURCHASES = ['open_line', 'top_up', 'change_package', 'set_recurring_data', 'resume'];

/** The organisation and one client each have a webhook, and users poll. */
export class Events {
  /** By path, the events that the receiver took. */
  #taken = { '/organisation': [], '/client': [] };
  #seen = new Set();
  #cursors = new Map();
  #log = [];

  constructor(workload) {
    this.workload = workload;
  }

  /** Starts a receiver that refuses every fifth message at first, and resolves to its origin. */
  async listen() {
    this.server = createServer(async (request, response) => {
      const body = await text(request).catch(() => null);
      if (!body) return;
      const key = request.url + request.headers['webhook-id'];
      const isRefused = !this.#seen.has(key) && this.#seen.add(key).size % 5 === 0;
      if (!isRefused) this.#taken[request.url].push(JSON.parse(body));
      response.writeHead(isRefused ? 503 : 200).end();
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${Reflect.get(Object(this.server.address()), 'port')}`;
    return this.origin;
  }

  async #readLog() {
    const events = [];
    for (let page = { nextAfter: 0, hasMore: true }; page.hasMore;) {
      const next = await this.workload.portal.admin(listEvents, {
        after: page.nextAfter,
        limit: 1000,
      });
      events.push(...next.items);
      page = next;
    }
    return events;
  }

  async prepare() {
    const { portal, ownClient } = this.workload;
    await portal.fire('requests');
    this.loggedBefore = (await this.#readLog()).length;
    await portal.admin(addEventWebhook, { address: `${this.origin}/organisation` });
    await portal.admin(addEventWebhook, {
      address: `${this.origin}/client`,
      clientId: ownClient.clientId,
    });
  }

  actions = {
    poll: async ({ call, user }) => {
      const page = await call(listEvents, { after: this.#cursors.get(user.job) ?? 0, limit: 50 });
      if (isAcknowledged(page)) this.#cursors.set(user.job, page.reply.nextAfter);
    },
  };

  reached() {
    const pages = this.workload.callsOf(listEvents).filter(isAcknowledged);
    return {
      eventsPolled: pages.flatMap(({ reply }) => reply.items).length,
      webhookMessages: this.#taken['/organisation'].length,
      clientWebhookMessages: this.#taken['/client'].length,
    };
  }

  async *check({ items }) {
    this.#log = await this.#readLog();
    yield* this.#checkAgainstFacts(items);
    yield* this.#checkPolls();
    const { clientId } = this.workload.ownClient;
    const sent = this.#log.slice(this.loggedBefore);
    const due = {
      '/organisation': sent,
      '/client': sent.filter((each) => each.clientId === clientId),
    };
    for (const [path, taken] of Object.entries(this.#taken)) {
      const missing = (events, among) =>
        events.filter((event) => !among.some((other) => isDeepStrictEqual(event, other)));
      for (const { type, eventId } of missing(due[path], taken))
        yield `${path} never took ${type} ${eventId}`;
      for (const { type, eventId } of missing(taken, due[path]))
        yield `${path} was sent ${type} ${eventId}`;
    }
  }

  /** Each change has one event, and each event a change. */
  *#checkAgainstFacts(items) {
    const compare = function* (type, facts, events) {
      const unmatched = [...facts];
      for (const event of events) {
        if (unmatched.includes(event)) unmatched.splice(unmatched.indexOf(event), 1);
        else yield `${type} was told of ${event} once too often`;
      }
      for (const fact of unmatched) yield `${fact} has no ${type} event`;
    };
    const ofType = (type) => this.#log.filter((event) => event.type === type);
    const entries = ledgerEntries(items);
    for (const [kind, type] of Object.entries(ENTRY_EVENTS)) {
      const facts = entries.filter((entry) => entry.kind === kind).map((entry) => entry.entryId);
      yield* compare(
        type,
        facts,
        ofType(type).map(({ data, subject }) => data.entryId ?? subject.id),
      );
    }
    const lineOf = ({ subject }) => subject.id;
    for (const [action, type] of Object.entries(AUDITED_EVENTS)) {
      yield* compare(type, auditRows(items, action).map(lineOf), ofType(type).map(lineOf));
    }
    const orderOf = ({ serviceLineNumber, orderId }) => `${serviceLineNumber} ${orderId}`;
    const orders = items.filter(
      ({ pk, type, outcome }) =>
        pk.startsWith('ORDERS#') && outcome === 'done' && PURCHASES.includes(type),
    );
    const told = ofType('purchase.made').map(({ data }) => orderOf(data));
    yield* compare('purchase.made', orders.map(orderOf), told);
  }

  /** An admin hears everything, so their page is exactly a stretch of the final log. */
  *#checkPolls() {
    const { clientId } = this.workload.ownClient;
    for (const { user, input, reply } of this.workload.callsOf(listEvents).filter(isAcknowledged)) {
      const stretch = this.#log.slice(input.after, reply.nextAfter);
      const isRight =
        user.role === 'admin'
          ? isDeepStrictEqual(reply.items, stretch)
          : reply.items.every((event) => event.clientId === clientId);
      if (!isRight || reply.hasExpired)
        yield `${user.email} was given a wrong page after ${input.after}`;
    }
  }
}
