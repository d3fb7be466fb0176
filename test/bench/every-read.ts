import { ApiError } from '#shared/api/errors';
import { operations } from '#shared/api/operations';
import { addMonths } from '#shared/statements/calendar';
import { callerFor } from '../../infra/local/api-caller';
import { LAST_MONTH } from './month-end';
import { percentile, timed, totalOf } from './tally';

const WARM_UPS = 2;
const REQUESTS = 20;

/** Downloads are not reads behind a page. The map's positions have a target of their own. */
const isDownload = ({ mediaType, path, id }) =>
  mediaType || path === '/openapi.json' || id === 'getMapPositions';

const takes = (operation, input) =>
  operation.method === 'GET' && !isDownload(operation) && operation.input.safeParse(input).success;

/** Null for a read that is not for this caller or subject. */
async function measureRead(portal, name, read) {
  let firstMs;
  try {
    firstMs = await timed(read);
  } catch (error) {
    if (error instanceof ApiError && error.status < 500) return null;
    throw error;
  }
  const times = [];
  for (let made = 0; made < WARM_UPS + REQUESTS; made++) times.push(await timed(read));
  const readUnits = totalOf(await portal.measure(read), 'readUnits');
  return { name, firstMs, ms: percentile(times.slice(WARM_UPS), 0.95), readUnits };
}

/** Each operation with the input that `inputFor` gives it, as an admin and as a customer. */
async function measureEach(portal, customer, inputFor) {
  const callers = { '': portal.admin, ' (customer)': callerFor(portal.host, customer.email) };
  const reads = [];
  for (const operation of operations) {
    const input = inputFor(operation);
    for (const [who, call] of input ? Object.entries(callers) : []) {
      const read = await measureRead(portal, operation.path + who, () => call(operation, input));
      if (read) reads.push(read);
    }
  }
  return reads;
}

/** Each read that needs no input but a month. It finds any that a business outgrows. */
export function measureEveryRead(portal) {
  const inputs = [{}, { month: addMonths(LAST_MONTH, -1) }];
  return measureEach(portal, portal.customers[0], (operation) =>
    inputs.find((input) => takes(operation, input)),
  );
}

/** Each read of one line or one client. */
export function measureSubjectReads(portal) {
  const [customer] = portal.customers;
  const inputs = [
    { serviceLineNumber: customer.serviceLineNumbers[0] },
    { clientId: customer.clientId },
  ];
  return measureEach(portal, customer, (operation) =>
    takes(operation, {}) ? null : inputs.find((input) => takes(operation, input)),
  );
}
