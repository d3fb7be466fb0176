import { randomUUID } from 'node:crypto';
import {
  DynamoDBClient,
  TransactionCanceledException,
  TransactionInProgressException,
} from '@aws-sdk/client-dynamodb';
import {
  DynamoDBDocumentClient,
  TransactWriteCommand,
  type TransactWriteCommandInput,
} from '@aws-sdk/lib-dynamodb';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { retrying } from './backoff';

/** The SDK's own first checks the text with a pattern, which takes longer than the decoding. */
const base64Decoder = (text: string) => Buffer.from(text, 'base64');

export const dynamo = DynamoDBDocumentClient.from(
  new DynamoDBClient({ ...AWS_TIMEOUTS, maxAttempts: 6, base64Decoder }),
  {
    marshallOptions: { removeUndefinedValues: true },
  },
);

/** A write's condition did not hold, and the write named no error of its own. */
export class ConditionFailed extends Error {
  override readonly name = 'ConditionFailed';
}

/** One action of a transaction, made by a table's `to…` methods and applied by `commit`. */
export interface Write {
  action: NonNullable<TransactWriteCommandInput['TransactItems']>[number];
  orElse?: Error;
}

const PASSING_CAUSES = ['TransactionConflict', 'ThrottlingError', 'ProvisionedThroughputExceeded'];

function cancellationCodes(error: unknown): string[] {
  if (!(error instanceof TransactionCanceledException)) return [];
  return (error.CancellationReasons ?? []).map((reason) => reason.Code ?? 'None');
}

/** The SDK retries throttling, but not a clash with a transaction. */
export function clashedWithTransaction(error: unknown): boolean {
  if (error instanceof Error && error.name === 'TransactionConflictException') return true;
  const codes = cancellationCodes(error);
  return !codes.includes('ConditionalCheckFailed') && codes.some((c) => PASSING_CAUSES.includes(c));
}

/** A repeat after a lost reply may find the first try still running. Its token gets the verdict. */
function transact(TransactItems: Write['action'][]) {
  const input = { TransactItems, ClientRequestToken: randomUUID() };
  return retrying(
    (error) => error instanceof TransactionInProgressException,
    () => dynamo.send(new TransactWriteCommand(input)),
  );
}

/** Applies all the writes or none. Throws the `orElse` of the first whose condition failed. */
export async function commit(writes: Write[]): Promise<void> {
  const TransactItems = writes.map((write) => write.action);
  try {
    await retrying(clashedWithTransaction, () => transact(TransactItems));
  } catch (error) {
    const failed = writes[cancellationCodes(error).indexOf('ConditionalCheckFailed')];
    throw failed ? (failed.orElse ?? new ConditionFailed()) : error;
  }
}

/** Repeats a read-change-write whose version condition lost to another writer. */
export function retryingStaleWrites<Result>(work: () => Promise<Result>): Promise<Result> {
  return retrying((error) => error instanceof ConditionFailed, work, 15);
}

/** Resolves to false where the write's condition failed. */
export async function succeeds(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof ConditionFailed) return false;
    throw error;
  }
}
