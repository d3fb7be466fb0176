import { topUpLine } from '#shared/line-actions/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { madeFor } from '../support/requests';
import { auditRows } from './check-writes';
import { isAcknowledged, isRefused } from './workload';

export function* checkTopUps({ portal, workload, items }) {
  const calls = workload.callsOf(topUpLine);
  for (const order of new Set(calls.map((call) => call.input))) {
    const { serviceLineNumber, purchaseId, count } = order;
    const answers = calls.filter((call) => call.input === order);
    const { topUps } = planOf(portal.store, lines(portal.store).get(serviceLineNumber));
    const bought = topUps.filter((topUp) => topUp.count === count).length;
    const story = `The top-up ${purchaseId} answered ${answers.map((call) => call.status)}`;

    const least = Number(answers.some(isAcknowledged));
    const most = Number(!answers.every(isRefused));
    if (bought < least || bought > most) yield `${story}, and was bought ${bought} times`;
    const rows = auditRows(items, 'line.topped_up').filter(
      (row) => row.after.purchaseId === purchaseId,
    );
    if (bought > 0 && rows.length === 0) yield `${story}, and has no audit row`;
    if (bought === 0 && rows.some((row) => row.result === 'succeeded')) {
      yield `${story}, and its audit row shows a purchase that was not made`;
    }
  }
}

export function* checkActivations({ portal, workload, storm, items, results, requestCounts }) {
  const submitted = workload.callsOf(submitRequest).filter(isAcknowledged);
  const accepted = new Set([...storm.queued, ...submitted.map(({ input }) => input.requestId)]);
  const requests = items.filter((item) => item.sk === 'REQUEST');

  for (const message of workload.activations) {
    const { requestId } = message;
    const request = requests.find((each) => each.requestId === requestId);
    const made = madeFor(portal, message);
    if (made.lines > Number(Boolean(request))) yield `${requestId} opened ${made.lines} lines`;
    if (!request) {
      if (accepted.has(requestId)) yield `${requestId} was accepted, and is lost`;
      continue;
    }
    const { status, reason } = request;
    const rows = auditRows(items, 'request.created').filter((row) => row.subject.id === requestId);
    if (rows.length !== 1) yield `${requestId} has ${rows.length} audit rows`;
    if (!results.some((result) => result.requestId === requestId && result.status === status)) {
      yield `${requestId} is ${status}, and its sender was not told`;
    }
    // Resumed in calm, only an order that Starlink never confirmed may still need an admin.
    const isWhole = status === 'completed' && made.lines === 1 && made.attachments === 1;
    const isUnconfirmed = status === 'failed' && made.lines === 0 && request.facts.lineRequested;
    if (!isWhole && !isUnconfirmed) {
      yield `${requestId} is ${status} (${reason}) with ${JSON.stringify(made)}`;
    }
  }

  for (const status of ['pending', 'processing', 'completed', 'failed']) {
    const stored = requests.filter((request) => request.status === status).length;
    if (requestCounts[status] !== stored) {
      yield `${stored} requests are ${status}, and ${requestCounts[status]} are counted`;
    }
  }
}
