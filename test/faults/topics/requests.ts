import * as api from '#shared/requests/contracts';
import { requestTypeSchema } from '#shared/requests/messages';
import { terminals } from '../../../infra/simulator/records';
import { activation, countsOf, lineRequest, madeFor, senderOf } from '../../support/requests';
import { auditRows, isAcknowledged, takenByStarlink } from '../calls';
import { LINES } from '../cast';

const kindOf = (message) => message.action ?? message.type;

/**
 * A business system opens lines, releases their kits, resumes them and moves others, while admins
 * approve and resume its requests.
 */
export class Requests {
  /** Every request, whether sent by queue or over HTTP. */
  #messages = [];
  /** The ids of those that the intake queue took. */
  #queued = new Set();
  #results = [];

  constructor(workload) {
    this.workload = workload;
  }

  #keep(message) {
    this.#messages.push(message);
    return message;
  }

  #activation(random) {
    const { portal, accountNumbers } = this.workload;
    return activation(portal, { accountNumber: random.pick(accountNumbers) });
  }

  async #readResults() {
    this.#results.push(...(await senderOf(this.workload.portal).results()));
  }

  #resultOf({ requestId }, status = 'completed') {
    return this.#results.find((each) => each.requestId === requestId && each.status === status);
  }

  /** An unlocking for a line that has had none of this kind: `first`, or one that `after` left. */
  #unlocking(action, first, after) {
    const ofKind = (kind) => this.#messages.filter((message) => kindOf(message) === kind);
    const ready = ofKind(after).flatMap((each) => this.#resultOf(each)?.serviceLineNumber ?? []);
    const serviceLineNumber = [this.workload.numberAt(first), ...ready].find((number) =>
      ofKind(action).every((message) => message.serviceLineNumber !== number),
    );
    return serviceLineNumber ? [lineRequest('unlocking', { serviceLineNumber }, { action })] : [];
  }

  /** For a line whose last move is over: one that was overtaken could never be verified. */
  #move(random) {
    const { numberAt, round } = this.workload;
    const serviceLineNumber = numberAt(random.pick(LINES.changingHands));
    const earlier = this.#messages.filter((each) => each.serviceLineNumber === serviceLineNumber);
    if (!earlier.every((message) => this.#resultOf(message))) return [];
    const place = { address: `${round} Moved Road`, latitude: -18 + round / 100, longitude: 31 };
    return [lineRequest('address_change', { serviceLineNumber }, place)];
  }

  /** The round's requests, each delivered twice. */
  async send(random) {
    const { portal, round } = this.workload;
    await this.#readResults();
    const others =
      round % 2 === 0
        ? this.#unlocking('release_kit', LINES.firstReleased, 'activation')
        : [
            ...this.#unlocking('resume_service', LINES.firstResumed, 'release_kit'),
            ...this.#move(random),
          ];
    const sender = senderOf(portal);
    for (const message of [this.#activation(random), ...others]) {
      this.#keep(message);
      await Promise.all([sender.send(message), sender.send(message)]);
      this.#queued.add(message.requestId);
    }
  }

  async #tend(call, choose) {
    const shown = await call(api.listRequestsNeedingAdmin);
    if (!isAcknowledged(shown)) return;
    for (const { requestId } of shown.reply.awaitingApproval) {
      await call(api.approveRequest, { requestId });
    }
    for (const { requestId } of choose(shown.reply.failed)) {
      await call(api.resumeRequest, { requestId });
    }
  }

  actions = {
    tendRequests: ({ call, random }) =>
      random.next() < 0.15
        ? call(api.submitRequest, this.#keep(this.#activation(random)))
        : this.#tend(call, (failed) => random.shuffled(failed).slice(0, 1)),
  };

  recover(call) {
    return this.#tend(call, (failed) => failed);
  }

  /** Takes the last results, and resolves to the portal's counts by type and status. */
  async gather() {
    await this.#readResults();
    const count = async (type) => [type, await countsOf(this.workload.portal, type)];
    return Object.fromEntries(await Promise.all(requestTypeSchema.options.map(count)));
  }

  reached() {
    const opened = takenByStarlink(this.workload.portal, 'POST', /^\/service-lines$/);
    return { linesOpened: opened.length };
  }

  *check({ items, requestCounts }) {
    const submitted = this.workload.callsOf(api.submitRequest).filter(isAcknowledged);
    const accepted = new Set([...this.#queued, ...submitted.map(({ input }) => input.requestId)]);
    const requests = items.filter(
      (item) => item.pk.startsWith('REQUEST#') && item.sk === 'REQUEST',
    );

    for (const message of this.#messages) {
      const { requestId } = message;
      const request = requests.find((each) => each.requestId === requestId);
      if (!request) {
        if (accepted.has(requestId)) yield `${requestId} was accepted, and is lost`;
        continue;
      }
      const { status, reason } = request;
      if (!this.#resultOf(message, status)) {
        yield `${requestId} is ${status}, and its sender was not told`;
      }
      const { effects, leastRows, exactRows = [] } = this.#traces(message);
      // Resumed in calm, only an order that Starlink never confirmed may still need an admin.
      const isUnconfirmed = status === 'failed' && request.facts.lineRequested;
      const expected = isUnconfirmed ? 0 : 1;
      const isEnded = isUnconfirmed || status === 'completed';
      if (!isEnded || Object.values(effects).some((times) => times !== expected)) {
        yield `${requestId} is ${status} (${reason}) with ${JSON.stringify(effects)}`;
      }

      const rows = (action) =>
        auditRows(items, action).filter(
          (row) => row.subject.id === requestId || row.actor.name === `Request ${requestId}`,
        ).length;
      const wrong = [
        ...['request.created', ...(isUnconfirmed ? [] : exactRows)].filter((a) => rows(a) !== 1),
        ...(isUnconfirmed ? [] : leastRows).filter((action) => rows(action) === 0),
      ];
      for (const action of wrong) yield `${requestId} has ${rows(action)} ${action} rows`;
    }

    const opened = takenByStarlink(this.workload.portal, 'POST', /^\/service-lines$/).length;
    const completed = requestCounts.activation.completed;
    if (opened !== completed) yield `${completed} activations opened ${opened} lines`;
    for (const [type, counts] of Object.entries(requestCounts)) {
      for (const status of ['pending', 'processing', 'completed', 'failed']) {
        const stored = requests.filter(
          (request) => request.message.type === type && request.status === status,
        ).length;
        if (counts[status] !== stored) {
          yield `${stored} ${type} requests are ${status}, and ${counts[status]} are counted`;
        }
      }
    }
  }

  /** How often each effect of a request shows at Starlink, and the audit rows that it must have. */
  #traces(message) {
    const { portal } = this.workload;
    const taken = (method, path) => takenByStarlink(portal, method, new RegExp(path));
    const line = `^/service-lines/${message.serviceLineNumber}`;
    switch (kindOf(message)) {
      case 'activation': {
        const number = this.#resultOf(message)?.serviceLineNumber;
        const attached = taken('POST', `^/service-lines/${number}/user-terminals$`).length;
        return {
          effects: { lines: madeFor(portal, message).lines, attached },
          leastRows: ['line.created', 'terminal.attach_sent', 'line.rename_sent'],
          exactRows: ['terminal.added'],
        };
      }
      case 'release_kit': {
        const detached = taken('DELETE', `${line}/user-terminals/`);
        const freed = detached.filter(
          ({ path }) => terminals(portal.store).get(path.split('/').at(-1)).accountNumber === null,
        );
        const cancelled = taken('DELETE', `${line}$`).length;
        return {
          effects: { cancelled, detached: detached.length, freed: freed.length },
          leastRows: ['line.cancelled', 'terminal.detach_sent', 'terminal.released'],
          exactRows: ['request.approved', 'terminal.removed'],
        };
      }
      case 'resume_service':
        return {
          effects: { ordered: taken('PUT', `${line}/product$`).length },
          leastRows: ['line.resumed'],
        };
      default: {
        const moves = taken('PUT', '^/addresses/');
        const isMoved = moves.some(({ body }) => body.formattedAddress === message.address);
        return { effects: { moved: Number(isMoved) }, leastRows: ['address.updated'] };
      }
    }
  }
}
