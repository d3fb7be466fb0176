import { expect, it } from 'vitest';
import { openEnvelopes } from './envelope';

const request = { requestId: 'a', type: 'unlocking' };
const sns = (sent) => ({ Type: 'Notification', TopicArn: 'arn', Message: JSON.stringify(sent) });
const event = (detail) => ({ 'detail-type': 'order', source: 'crm', detail });

it.each([
  ['no envelope', request],
  ['JSON that was encoded twice', JSON.stringify(request)],
  ['SNS', sns(request)],
  ['EventBridge through SNS', sns(event(request))],
  ['a Lambda destination', { requestContext: {}, responsePayload: request }],
  ['a pipe', { eventSourceARN: 'arn', body: JSON.stringify(request) }],
])('finds the request in %s', (_name, sent) => {
  expect(openEnvelopes(JSON.stringify(sent))).toEqual(request);
});

it("leaves a request alone that has an envelope's fields", () => {
  const sent = { ...event({ note: 1 }), ...request };
  expect(openEnvelopes(JSON.stringify(sent))).toEqual(sent);
});
