import { AwsError } from '../../infra/local/service';

/** The share of the calls that it can apply to which each fault hits. */
export const RATES = {
  throttled: 0.02,
  conflict: 0.05,
  unprocessed: 0.3,
  replyLost: 0.05,
  inProgress: 0.3,
  repeated: 0.25,
  exhausted: 0.004,
};

const SINGLE_WRITES = ['PutItem', 'UpdateItem', 'DeleteItem'];
const READS = ['GetItem', 'BatchGetItem', 'Query'];
const MESSAGES = ['SendMessage', 'PutEvents'];

/** The SDK repeats a call after a 500, as it does after a broken connection. */
const lostReply = () => new AwsError('InternalServerError', 'Injected after the call', 500);
/** The SDK does not know this one, so it stands for a fault that outlasted every retry. */
const exhausted = () => new AwsError('RetriesExhausted', 'Injected');

function cancellation({ TransactItems }, Code) {
  const CancellationReasons = TransactItems.map((_, at) => ({ Code: at === 0 ? Code : 'None' }));
  return new AwsError('TransactionCanceledException', 'Injected', 400, { CancellationReasons });
}

/** An interceptor that makes AWS misbehave in its documented ways, and tells `note` of each fault. */
export function awsFaults(random, note) {
  const appliedTokens = new Set();

  return async (call, proceed) => {
    const { action, input } = call;
    const strikes = (fault) => {
      const isHit = random.next() < RATES[fault];
      if (isHit) note(fault, call.principal);
      return isHit;
    };

    const transact = async () => {
      // A repeat of an applied transaction can no longer be cancelled.
      if (appliedTokens.has(input.ClientRequestToken)) {
        if (strikes('inProgress')) throw new AwsError('TransactionInProgressException', 'Injected');
        return proceed();
      }
      if (strikes('conflict')) {
        throw cancellation(input, random.pick(['TransactionConflict', 'ThrottlingError']));
      }
      await proceed();
      appliedTokens.add(input.ClientRequestToken);
      return {};
    };
    const writeBatch = async () => {
      const [[table, requests]] = Object.entries(input.RequestItems);
      if (!strikes('unprocessed')) return proceed();
      const left = requests.splice(random.int(0, requests.length - 1));
      if (requests.length > 0) await proceed();
      return { UnprocessedItems: { [table]: left } };
    };
    const write = async () => {
      if (action === 'TransactWriteItems') return transact();
      if (action === 'BatchWriteItem') return writeBatch();
      if (SINGLE_WRITES.includes(action) && strikes('conflict')) {
        throw new AwsError('TransactionConflictException', 'Injected');
      }
      if (MESSAGES.includes(action) && strikes('repeated')) await proceed();
      return proceed();
    };

    const isDynamo = call.service === 'dynamodb';
    if (!isDynamo && ![...MESSAGES, 'StartExecution'].includes(action)) return proceed();
    // The outside sender is part of the test, not of the product.
    if (/Sender/.test(call.principal)) return proceed();
    if (isDynamo && strikes('throttled')) {
      throw new AwsError('ProvisionedThroughputExceededException', 'Injected');
    }
    if (strikes('exhausted')) throw exhausted();
    if (READS.includes(action)) return proceed();
    const reply = await write();
    if (strikes('replyLost')) throw lostReply();
    if (strikes('exhausted')) throw exhausted();
    return reply;
  };
}
