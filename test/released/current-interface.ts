import { execFileSync } from 'node:child_process';
import * as z from 'zod';
import { allows } from '#shared/access/permissions';
import { operations } from '#shared/api/operations';
import { outcomeSchema, requestMessageSchema } from '#shared/requests/messages';
import { settingsSchema } from '../../infra/aws/settings';
import { digestSchema } from '../../lambdas/notices/digest';

const describe = (schema, io) => ({ io, schema: z.toJSONSchema(schema, { io }) });

/** What outside systems write and read, apart from the HTTP API. */
export function currentSchemas() {
  return {
    request: describe(requestMessageSchema, 'input'),
    result: describe(outcomeSchema, 'output'),
    webhook: describe(digestSchema, 'output'),
    settings: describe(settingsSchema, 'input'),
  };
}

/** The OpenAPI document names roles, and a view-only user has less than the role. */
export function currentViewOnly() {
  const viewer = { role: 'client', viewOnly: true };
  const open = operations.filter(
    ({ permission }) => permission === 'public' || allows(viewer, permission),
  );
  return { operations: open.map(({ id }) => id) };
}

/** Read from the command's help, as a user would. */
function flagsOf(command) {
  const args = ['--import', 'tsx', 'infra/cli/main.ts', ...command, '--help'];
  const help = execFileSync(process.execPath, args, { encoding: 'utf8' });
  const entries = help.split(/\n {2}(?=-)/).slice(1);
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const [usage] = entry.split(/ {2}|\n/);
      const flag = {
        takesValue: usage.includes('<'),
        default: /\(default:\s+([^)]+)\)/.exec(entry)?.[1] ?? null,
      };
      return usage.match(/(?<!\S)-[\w-]+/g).map((name) => [name, flag]);
    }),
  );
}

export function currentFlags() {
  return { '': flagsOf([]), start: flagsOf(['start']), deploy: flagsOf(['deploy']) };
}
