import * as z from 'zod';
import { REGION } from '../template';
import { md5, type Message, type Queue } from './queue';

export const mappingSchema = z.object({
  EventSourceArn: z.string(),
  FunctionName: z.string(),
  BatchSize: z.number().default(10),
  FunctionResponseTypes: z.array(z.string()).default([]),
  ScalingConfig: z.object({ MaximumConcurrency: z.number() }).default({ MaximumConcurrency: 5 }),
});

const resultSchema = z.object({
  batchItemFailures: z.array(z.object({ itemIdentifier: z.string() })),
});

/** Feeds a queue's messages to a function, as Lambda's pollers do. */
export class EventSource {
  private running = 0;

  constructor(
    private readonly queue: Queue,
    private readonly mapping: z.infer<typeof mappingSchema>,
    private readonly invoke: (event: unknown) => Promise<unknown>,
  ) {}

  get isBusy(): boolean {
    return this.running > 0 || this.queue.visible().length > 0;
  }

  poll(): void {
    while (this.running < this.mapping.ScalingConfig.MaximumConcurrency) {
      const batch = this.queue.receive(this.mapping.BatchSize);
      if (batch.length === 0) return;
      this.running++;
      void this.deliver(batch).finally(() => this.running--);
    }
  }

  private async deliver(batch: Message[]): Promise<void> {
    const Records = batch.map((message) => ({
      messageId: message.id,
      receiptHandle: message.receipt,
      body: message.body,
      md5OfBody: md5(message.body),
      attributes: {
        ApproximateReceiveCount: String(message.receiveCount),
        SentTimestamp: String(Math.floor(message.sentAt)),
      },
      messageAttributes: {},
      eventSource: 'aws:sqs',
      eventSourceARN: this.queue.spec.arn,
      awsRegion: REGION,
    }));
    let result: unknown;
    try {
      result = await this.invoke({ Records });
    } catch {
      return; // The whole batch comes back when its visibility ends.
    }
    const isPartial = this.mapping.FunctionResponseTypes.includes('ReportBatchItemFailures');
    const failures = (isPartial && resultSchema.safeParse(result).data?.batchItemFailures) || [];
    const done = batch.filter(({ id }) => !failures.some((each) => each.itemIdentifier === id));
    this.queue.delete(done.map((message) => message.receipt));
  }
}
