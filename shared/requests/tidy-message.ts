import { readDegrees, readPin, type Axis } from './coordinates';

type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function unlessBlank(value: unknown): unknown {
  return typeof value === 'string' && value.trim() === '' ? null : value;
}

/** A larger number has already lost digits, so two senders' ids could become one. */
function asText(value: unknown): unknown {
  return Number.isSafeInteger(value) ? String(value) : value;
}

function asInteger(value: unknown): unknown {
  return typeof value === 'string' && /^\s*\d+\s*$/.test(value)
    ? Number(value)
    : unlessBlank(value);
}

function asName(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.trim().toLowerCase().replace(/[ -]/g, '_') || null;
}

function asBoolean(value: unknown): unknown {
  const name = asName(value);
  return name === 'true' || name === 'false' ? name === 'true' : unlessBlank(value);
}

function asDegrees(axis: Axis) {
  return (value: unknown) =>
    (typeof value === 'string' ? readDegrees(value, axis) : null) ?? unlessBlank(value);
}

function asBlocks(value: unknown): unknown {
  if (!Array.isArray(value)) return unlessBlank(value);
  return value.map((block: unknown) =>
    isFields(block) ? { ...block, count: asInteger(block.count) } : block,
  );
}

const READERS: Record<string, (value: unknown) => unknown> = {
  type: asName,
  action: asName,
  requestId: asText,
  kitId: asText,
  serviceLineName: asText,
  reason: asText,
  clientId: unlessBlank,
  productId: unlessBlank,
  dataPoolId: unlessBlank,
  isOptedIn: asBoolean,
  priority: asInteger,
  latitude: asDegrees('latitude'),
  longitude: asDegrees('longitude'),
  recurringDataBlocks: asBlocks,
};

/**
 * A request as automation tools fill it in, with the types that the schema wants. What has no
 * single reading is left as it is, for the schema to refuse.
 */
export function tidyMessage(sent: unknown): unknown {
  if (!isFields(sent)) return sent;
  const tidied = { ...sent };
  for (const [name, read] of Object.entries(READERS)) {
    if (name in sent) tidied[name] = read(sent[name]);
  }
  const { latitude, longitude = null } = tidied;
  const pin = typeof latitude === 'string' && longitude === null ? readPin(latitude) : null;
  return { ...tidied, ...pin };
}
