import { isFields } from '#shared/requests/tidy-message';
import { parseJson } from '../platform/parse-json';

/** An SNS message may hold an event that holds a function's result. */
const MAX_DEPTH = 4;

/** The field that marks each service's envelope, and the one that holds what was sent. */
const ENVELOPES = [
  { service: 'SNS', mark: 'TopicArn', content: 'Message' },
  { service: 'EventBridge', mark: 'detail-type', content: 'detail' },
  { service: 'Lambda destination', mark: 'requestContext', content: 'responsePayload' },
  { service: 'SQS through a pipe', mark: 'eventSourceARN', content: 'body' },
];

function contentOf(json: unknown): unknown {
  if (typeof json === 'string') return parseJson(json);
  if (!isFields(json) || 'requestId' in json) return json;
  const envelope = ENVELOPES.find(({ mark, content }) => mark in json && content in json);
  return envelope ? json[envelope.content] : json;
}

/** What a queue message holds, out of any envelopes. Undefined where that is not JSON. */
export function openEnvelopes(body: string): unknown {
  let json: unknown = body;
  for (let opened = 0; opened < 2 * MAX_DEPTH; opened++) json = contentOf(json);
  return json;
}
