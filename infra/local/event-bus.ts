import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import * as z from 'zod';
import { toIso } from '#shared/time/durations';
import { functions } from './functions';
import { defineService, dispatch, type AwsCall } from './service';
import { sqs } from './sqs/service';
import { ACCOUNT, arn, REGION } from './template';

const ruleSchema = z.object({
  EventBusName: z.string().default('default'),
  EventPattern: z.strictObject({
    source: z.array(z.string()),
    'detail-type': z.array(z.string()),
    detail: z.unknown().default({}),
  }),
  Targets: z.array(z.object({ Arn: z.string(), Input: z.string().optional() })),
});

const putSchema = z.object({
  Entries: z
    .array(
      z.object({
        EventBusName: z.string(),
        Source: z.string(),
        DetailType: z.string(),
        Detail: z.string().max(256 * 1024),
      }),
    )
    .max(10),
});

/** A pattern's leaf lists the values that it allows. A list in the event needs one of them. */
function fits(pattern: unknown, value: unknown): boolean {
  if (Array.isArray(pattern)) return [value].flat().some((each) => pattern.includes(each));
  const fields = new Map(Object.entries(value ?? {}));
  return Object.entries(pattern ?? {}).every(([name, inner]) => fits(inner, fields.get(name)));
}

export const eventBus = defineService(
  {
    'AWS::Events::EventBus': (id) => ({ Ref: id, Name: id, Arn: arn('events', `event-bus/${id}`) }),
    'AWS::Events::Rule': (id) => ({ Ref: id, Arn: arn('events', `rule/${id}`) }),
  },
  (host) => {
    const rules = host.template.resources('AWS::Events::Rule', ruleSchema);
    /** Emits `event` for everything put on the bus. */
    const observer = new EventEmitter();

    const put = (entry: z.infer<typeof putSchema>['Entries'][number]) => {
      const event = {
        version: '0',
        id: randomUUID(),
        source: entry.Source,
        'detail-type': entry.DetailType,
        account: ACCOUNT,
        region: REGION,
        time: toIso(host.clock.now()),
        resources: [],
        detail: JSON.parse(entry.Detail),
      };
      observer.emit('event', event);
      for (const { properties: rule } of rules) {
        const matches = rule.EventBusName === entry.EventBusName && fits(rule.EventPattern, event);
        for (const { Arn, Input = JSON.stringify(event) } of matches ? rule.Targets : []) {
          if (Arn.startsWith('arn:aws:sqs:')) sqs.of(host).find(Arn).send(Input);
          else void functions.of(host).invokeQuietly(Arn, JSON.parse(Input));
        }
      }
      return { EventId: event.id };
    };

    const events = dispatch<AwsCall>({
      PutEvents(call) {
        const { Entries } = putSchema.parse(call.input);
        for (const { EventBusName } of Entries) {
          call.authorize('events:PutEvents', arn('events', `event-bus/${EventBusName}`));
        }
        return { FailedEntryCount: 0, Entries: Entries.map(put) };
      },
    });
    return { aws: { events }, observer, put };
  },
);
