import { createHash, randomUUID } from 'node:crypto';
import * as z from 'zod';
import { SavedFile } from '../saved-file';

const messageSchema = z.object({
  id: z.string(),
  body: z.string(),
  sentAt: z.number(),
  visibleAt: z.number(),
  receiveCount: z.int(),
  receipt: z.string(),
});
export type Message = z.infer<typeof messageSchema>;

export function md5(body: string): string {
  return createHash('md5').update(body).digest('hex');
}

interface QueueSpec {
  id: string;
  arn: string;
  url: string;
  path: string;
  visibilityMs: number;
  now(): number;
  redrive?: { after: number; to(): Queue };
}

/** A standard queue on disk, with visibility and a dead-letter queue. */
export class Queue {
  private readonly file: SavedFile<Message[]>;

  constructor(readonly spec: QueueSpec) {
    this.file = new SavedFile(spec.path, z.array(messageSchema), () => []);
    // Whoever held a message died with the last process, so it need not wait out its visibility.
    for (const message of this.messages) if (message.receiveCount > 0) message.visibleAt = 0;
  }

  get messages(): readonly Message[] {
    return this.file.value;
  }

  visible(): Message[] {
    return this.messages.filter((message) => message.visibleAt <= this.spec.now());
  }

  send(body: string, delayMs = 0, id: string = randomUUID()): Message {
    const sentAt = this.spec.now();
    const message = { id, body, sentAt, visibleAt: sentAt + delayMs, receiveCount: 0, receipt: '' };
    this.file.value.push(message);
    this.file.save();
    return message;
  }

  receive(max: number, visibilityMs = this.spec.visibilityMs): Message[] {
    const { redrive, now } = this.spec;
    const received: Message[] = [];
    for (const message of this.visible()) {
      if (received.length === max) break;
      if (redrive && message.receiveCount >= redrive.after) {
        redrive.to().send(message.body, 0, message.id);
        this.delete([message.receipt]);
        continue;
      }
      message.receiveCount++;
      message.receipt = randomUUID();
      message.visibleAt = now() + visibilityMs;
      received.push({ ...message });
    }
    if (received.length > 0) this.file.save();
    return received;
  }

  delete(receipts: string[]): void {
    this.file.value = this.messages.filter(
      ({ receipt }) => !receipt || !receipts.includes(receipt),
    );
    this.file.save();
  }
}
