/**
 * The migrations since format 1, oldest first. Only append. Each name needs its function in
 * lambdas/system/stored-format.ts. They are listed here because the stack and `deploy` count them.
 */
export const MIGRATION_NAMES = ['orders-and-split-items'] as const;

export type MigrationName = (typeof MIGRATION_NAMES)[number];

/** The format that this release writes. */
export const STORED_FORMAT = MIGRATION_NAMES.length + 1;

/** The item of the main table whose `version` is the format of the data. */
export const FORMAT_KEY = { pk: 'SYSTEM', sk: 'FORMAT' } as const;

export class DowngradeError extends Error {
  constructor(stored: number) {
    super(
      `The stored data has format ${stored}, and this release reads up to ${STORED_FORMAT}. Use a newer release.`,
    );
  }
}

export function refuseDowngrade(stored: number): void {
  if (stored > STORED_FORMAT) throw new DowngradeError(stored);
}
