import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Outcome } from '#shared/requests/messages';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import type { Consumer } from '../events/consumers';
import { publishEvent } from '../platform/events';
import { recordMetric } from '../platform/log';
import { setting } from '../platform/settings';

const sqs = new SQSClient(AWS_TIMEOUTS);

const METRIC_PREFIXES = {
  activation: 'Activation',
  unlocking: 'Unlocking',
  address_change: 'AddressChange',
};

async function publish(outcome: Outcome): Promise<void> {
  const { type, status } = outcome;
  await sqs.send(
    new SendMessageCommand({
      QueueUrl: setting('RESULT_QUEUE_URL'),
      MessageBody: JSON.stringify(outcome),
    }),
  );
  await publishEvent('request.outcome', outcome);
  if (status === 'rejected') recordMetric('RequestsRejected');
  if (type && status === 'completed') recordMetric(`${METRIC_PREFIXES[type]}Completed`);
  if (type && status === 'failed') recordMetric(`${METRIC_PREFIXES[type]}Failed`);
}

export const outcomePublisher: Consumer<'request.outcome'> = {
  name: 'request-outcomes',
  types: ['request.outcome'],
  handle: ({ data }) => publish(data),
};
