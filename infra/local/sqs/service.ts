import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import { functions } from '../functions';
import { AwsError, defineService, dispatch, type AwsCall } from '../service';
import { ACCOUNT, arn, plainName } from '../template';
import { EventSource, mappingSchema } from './event-source';
import { md5, Queue } from './queue';
import { writeSenderFile } from './sender-file';

const POLL_MS = 25;

const queueSchema = z.object({
  VisibilityTimeout: z.number().default(30),
  RedrivePolicy: z.object({ deadLetterTargetArn: z.string(), maxReceiveCount: z.int() }).optional(),
});

const entrySchema = z.object({
  MessageBody: z
    .string()
    .min(1)
    .refine((body) => Buffer.byteLength(body) <= 1024 * 1024, 'A message holds at most 1 MiB'),
  DelaySeconds: z.number().default(0),
});

const receiveSchema = z.object({
  MaxNumberOfMessages: z.int().min(1).max(10).default(1),
  WaitTimeSeconds: z.int().min(0).max(20).default(0),
  VisibilityTimeout: z.int().optional(),
});

function send(queue: Queue, entry: z.infer<typeof entrySchema>) {
  const { id, body } = queue.send(entry.MessageBody, entry.DelaySeconds * SECOND);
  return { MessageId: id, MD5OfMessageBody: md5(body) };
}

export const sqs = defineService(
  {
    'AWS::SQS::Queue': (id, origin) => ({
      Ref: `${origin}/${ACCOUNT}/${id}`,
      Arn: arn('sqs', id),
      QueueName: id,
    }),
    'AWS::SQS::QueuePolicy': plainName,
    'AWS::Lambda::EventSourceMapping': plainName,
  },
  (host) => {
    const { template } = host;
    /** By ARN or URL. */
    const find = (name: string): Queue => {
      const found = queues.find(({ spec }) => spec.arn === name || spec.id === basename(name));
      if (!found) throw new AwsError('QueueDoesNotExist', `There is no queue ${name}`);
      return found;
    };
    const queues = template.resources('AWS::SQS::Queue', queueSchema).map(({ id, properties }) => {
      const policy = properties.RedrivePolicy;
      return new Queue({
        id,
        arn: template.attribute(id, 'Arn'),
        url: template.attribute(id, 'Ref'),
        path: join(host.dataDir, `queue-${id}.json`),
        visibilityMs: properties.VisibilityTimeout * SECOND,
        now: host.clock.now,
        redrive: policy && {
          after: policy.maxReceiveCount,
          to: () => find(policy.deadLetterTargetArn),
        },
      });
    });
    const sources = template
      .resources('AWS::Lambda::EventSourceMapping', mappingSchema)
      .map(({ properties: mapping }) => {
        const target = template.attribute(mapping.FunctionName, 'Arn');
        const invoke = (event: unknown) => functions.of(host).invoke(target, event);
        return new EventSource(find(mapping.EventSourceArn), mapping, invoke);
      });

    writeSenderFile(host);

    const queueOf = (call: AwsCall, action = call.action) => {
      const queue = find(z.object({ QueueUrl: z.string() }).parse(call.input).QueueUrl);
      call.authorize(`sqs:${action}`, queue.spec.arn);
      return queue;
    };
    let poller: NodeJS.Timeout | undefined;

    const actions = dispatch<AwsCall>({
      SendMessage: (call) => send(queueOf(call), entrySchema.parse(call.input)),
      SendMessageBatch(call) {
        const queue = queueOf(call, 'SendMessage');
        const entries = z.array(entrySchema.extend({ Id: z.string() })).max(10);
        const { Entries } = z.object({ Entries: entries }).parse(call.input);
        return { Successful: Entries.map((e) => ({ Id: e.Id, ...send(queue, e) })), Failed: [] };
      },
      async ReceiveMessage(call) {
        const queue = queueOf(call);
        const { VisibilityTimeout: hidden, ...request } = receiveSchema.parse(call.input);
        const until = Date.now() + request.WaitTimeSeconds * SECOND;
        while (poller && queue.visible().length === 0 && Date.now() < until) await sleep(POLL_MS);
        const messages = queue.receive(request.MaxNumberOfMessages, hidden && hidden * SECOND);
        const Messages = messages.map(({ id, receipt, body }) => ({
          MessageId: id,
          ReceiptHandle: receipt,
          Body: body,
          MD5OfBody: md5(body),
        }));
        return Messages.length > 0 ? { Messages } : {};
      },
      DeleteMessage(call) {
        queueOf(call).delete([
          z.object({ ReceiptHandle: z.string() }).parse(call.input).ReceiptHandle,
        ]);
      },
    });

    return {
      aws: { sqs: actions },
      queues,
      find,
      start: () => (poller = setInterval(() => sources.forEach((each) => each.poll()), POLL_MS)),
      stop: () => {
        clearInterval(poller);
        poller = undefined;
      },
      isBusy: () => sources.some((source) => source.isBusy),
    };
  },
);
