/** Keeps an account's costly read for a while, in this function's memory. */
export function remembered<Value>(
  maxAgeMs: number,
  read: (accountNumber: string) => Promise<Value>,
): (accountNumber: string) => Promise<Value> {
  const kept = new Map<string, { at: number; value: Value }>();
  return async (accountNumber) => {
    const known = kept.get(accountNumber);
    if (known && Date.now() - known.at < maxAgeMs) return known.value;
    const fresh = { at: Date.now(), value: await read(accountNumber) };
    kept.set(accountNumber, fresh);
    return fresh.value;
  };
}
