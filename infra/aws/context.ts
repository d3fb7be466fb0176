import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { PROJECT_ROOT } from '../build/paths';

/** CDK's feature flags, which only its CLI would otherwise read from `cdk.json`. */
export function cdkContext(): Record<string, unknown> {
  const text = readFileSync(join(PROJECT_ROOT, 'cdk.json'), 'utf8');
  return z.object({ context: z.record(z.string(), z.unknown()) }).parse(JSON.parse(text)).context;
}
