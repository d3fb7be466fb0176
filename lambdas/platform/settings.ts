/** A setting that the stack puts into every function that needs it. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The setting ${name} is missing`);
  return value;
}

export function optionalSetting(name: string): string | null {
  return process.env[name] || null;
}

export function numberSetting(name: string, fallback: number): number {
  const value = Number(optionalSetting(name) ?? fallback);
  if (!Number.isFinite(value)) throw new Error(`The setting ${name} is not a number`);
  return value;
}
