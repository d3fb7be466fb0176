import type { Action } from '#shared/conditions/condition';
import { DAY } from '#shared/time/durations';
import { summaryOf } from '../requests/describe-request';
import type { StoredRequest } from '../requests/request';
import { requestsNeedingAdmin } from '../requests/request-store';
import { defineCondition, oncePerMoment, type News, type Occurrence } from './condition';

const NEWS_FOR = 7 * DAY;

const REQUEST_LISTS = {
  activation: '/configs/automated-activations',
  unlocking: '/configs/automated-unlocking',
  address_change: '/configs/automated-address-changes',
};

const readRequests = oncePerMoment(() => requestsNeedingAdmin());

function reviewRequest({ about, request }: Occurrence): Action {
  const list = REQUEST_LISTS[request?.type ?? 'activation'];
  return {
    label: 'Review Request',
    to: `${list}/workflow/${encodeURIComponent(about.subject.id)}`,
  };
}

/** The one that has waited longest is first. */
function occurrenceOf(request: StoredRequest): Occurrence {
  const { requestId, type, serviceLineNumber, error, createdAt, processedAt } = summaryOf(request);
  const since = Date.parse(processedAt ?? createdAt);
  const { message } = request;
  const name = message.type === 'activation' ? message.serviceLineName : `Request ${requestId}`;
  return {
    about: {
      subject: { type: 'request', id: requestId, name },
      clientId: null,
      serviceLineNumber,
    },
    rowKey: request.reference,
    request: { requestId, type },
    detail: error ?? 'Releasing a kit cannot be undone, so an admin must approve it.',
    since,
    weight: -since,
  };
}

function failureOf(request: StoredRequest): News {
  const { requestId, reference, run, endedAt, createdAt } = request;
  const { error, type } = summaryOf(request);
  const since = endedAt ?? createdAt;
  return {
    text: `The ${type.replace('_', ' ')} failed. ${error ?? ''}`.trim(),
    details: { requestId, since },
    once: { key: `${reference} ${run}`, keepUntil: Date.parse(since) + NEWS_FOR },
  };
}

export const approval = defineCondition({
  kind: 'approval',
  isForClients: false,
  row: { label: 'Awaiting Approval', severity: 'info', action: reviewRequest },
  read: readRequests,
  find: ({ awaitingApproval }) => awaitingApproval.map(occurrenceOf),
});

export const requestFailed = defineCondition({
  kind: 'request_failed',
  // Its reason can speak of the reseller's billing.
  isForClients: false,
  row: { label: 'Failed Request', severity: 'bad', action: reviewRequest },
  notice: { kind: 'request_failed', choice: 'request_failed', noun: 'request', state: 'failed' },
  read: readRequests,
  find: ({ failed }) => failed.map((each) => ({ ...occurrenceOf(each), news: failureOf(each) })),
});
