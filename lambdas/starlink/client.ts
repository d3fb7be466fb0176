import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { SECOND } from '#shared/time/durations';
import { log, recordMetric } from '../platform/log';
import { spendBudget } from './budget';
import { readCredentials, type Credentials } from './credentials-store';
import { StarlinkError } from './errors';
import type { Priority } from './limits';
import { TokenCache } from './tokens';
import { send, type Connection, type StarlinkCall } from './transport';

/** Leaves time to answer within API Gateway's 30 seconds. */
const REQUEST_TIME = 24 * SECOND;

const pageSchema = z.object({
  isLastPage: z.boolean().nullish(),
  totalCount: z.number().nullish(),
  results: z.array(z.unknown()).nullish(),
});

export interface Page<Item> {
  items: Item[];
  isLast: boolean;
  totalCount: number | null;
}

export class StarlinkClient {
  constructor(private readonly connection: Connection) {}

  /** The whole reply: for commands, which return no content, and the telemetry stream. */
  send(call: StarlinkCall): Promise<unknown> {
    return send(this.connection, call);
  }

  /** The `content` of the reply's envelope. */
  async content<Content>(call: StarlinkCall, schema: z.ZodType<Content>): Promise<Content> {
    const reply = z.object({ content: schema }).safeParse(await this.send(call));
    if (reply.success) return reply.data.content;
    const failure = (call.repeatable ?? call.method === 'GET') ? 'unavailable' : 'unknown_outcome';
    throw new StarlinkError(failure, `Starlink's reply to ${call.path} could not be read`);
  }

  /** One page of a listing. A record that cannot be read is reported and skipped. */
  async page<Item>(call: StarlinkCall, schema: z.ZodType<Item>, page: number): Promise<Page<Item>> {
    const content = await this.content({ ...call, query: { ...call.query, page } }, pageSchema);
    const records = content.results ?? [];
    const items = records.flatMap((record, position) => {
      const parsed = schema.safeParse(record);
      if (parsed.success) return [parsed.data];
      const fields = parsed.error.issues.map((issue) => issue.path.join('.'));
      log.warn('Skipped an unreadable Starlink record', {
        path: call.path,
        page,
        position,
        fields,
      });
      recordMetric('UnreadableRecords');
      return [];
    });
    const isLast = content.isLastPage === true || records.length === 0;
    return { items, isLast, totalCount: content.totalCount ?? null };
  }

  async all<Item>(call: StarlinkCall, schema: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    for (let index = 0; ; index++) {
      const page = await this.page(call, schema, index);
      items.push(...page.items);
      if (page.isLast) return items;
    }
  }
}

const tokensByAccount = new Map<string, TokenCache>();

interface Use {
  priority: Priority;
  deadline: number;
  caller?: Principal;
}

export function starlinkFor(accountNumber: string, { deadline, ...use }: Use): StarlinkClient {
  const tokens =
    tokensByAccount.get(accountNumber) ?? new TokenCache(() => readCredentials(accountNumber));
  tokensByAccount.set(accountNumber, tokens);
  return new StarlinkClient({
    tokens,
    deadline,
    spendBudget: (waitUntil) => spendBudget({ accountNumber, ...use }, waitUntil),
  });
}

/** The client for something that a person is waiting for. */
export function starlinkForUser(accountNumber: string, caller: Principal): StarlinkClient {
  const deadline = Date.now() + REQUEST_TIME;
  return starlinkFor(accountNumber, {
    priority: 'interactive',
    caller,
    deadline,
  });
}

/** The client for credentials that are not saved yet, whose account is still unknown. */
export function starlinkWith(credentials: Credentials, caller: Principal): StarlinkClient {
  const spender = {
    accountNumber: 'new',
    priority: 'interactive',
    caller,
  } as const;
  return new StarlinkClient({
    tokens: new TokenCache(async () => credentials),
    deadline: Date.now() + REQUEST_TIME,
    spendBudget: (waitUntil) => spendBudget(spender, waitUntil),
  });
}
