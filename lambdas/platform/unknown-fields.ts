function isRecord(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}

/**
 * Puts back, at every depth, the fields that parsing dropped. During a deployment two releases run
 * at once, and the older must not erase what the newer stores.
 */
export function restoreUnknownFields(parsed: unknown, stored: unknown): void {
  if (Array.isArray(parsed) && Array.isArray(stored) && parsed.length === stored.length) {
    parsed.forEach((each, at) => restoreUnknownFields(each, stored[at]));
  } else if (isRecord(parsed) && isRecord(stored)) {
    for (const [name, value] of Object.entries(stored)) {
      if (Object.hasOwn(parsed, name)) restoreUnknownFields(parsed[name], value);
      else parsed[name] = value;
    }
  }
}
