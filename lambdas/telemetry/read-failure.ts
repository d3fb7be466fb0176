import { readFailureSchema, type ReadFailure } from '#shared/health/read-failure';
import { defineEntity } from '../platform/entity';
import { telemetryTable } from '../platform/tables';
import type { StarlinkError } from '../starlink/errors';

const MAX_ERROR_LENGTH = 500;

/** The stream is read every 15 seconds, which makes it the first to show that Starlink is failing. */
const readFailures = defineEntity({
  name: 'Why telemetry cannot be read',
  table: telemetryTable,
  pk: 'STATUS#{accountNumber}',
  sk: 'READ_FAILURE',
  schema: readFailureSchema,
  bound: `A time, and an error of ${MAX_ERROR_LENGTH} characters`,
});

export function findReadFailure(accountNumber: string): Promise<ReadFailure | null> {
  return readFailures.get({ accountNumber });
}

export function saveReadFailure(accountNumber: string, failure: ReadFailure | null): Promise<void> {
  if (!failure) return readFailures.delete({ accountNumber });
  return readFailures.put({ accountNumber, ...failure });
}

export function describeFailure(error: StarlinkError): Omit<ReadFailure, 'since'> {
  const { failure, starlinkStatus, message } = error;
  if (failure === 'unknown_outcome') {
    // Its own message is worded for a command, which may have taken effect.
    const answer = starlinkStatus ? `answered ${starlinkStatus}` : 'gave no usable answer';
    return { kind: 'no_answer', lastError: `Starlink ${answer}` };
  }
  const kind = failure === 'credentials' || failure === 'refused' ? failure : 'no_answer';
  return { kind, lastError: message.slice(0, MAX_ERROR_LENGTH) };
}
