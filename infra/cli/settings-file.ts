import { readFileSync } from 'node:fs';
import { messageOf } from '#shared/api/errors';
import { settingsSchema, type Settings } from '../aws/settings';
import { errorCode, UsageError } from './usage-error';

function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') {
      throw new UsageError(`${path} does not exist. Start from a copy of settings.example.json.`);
    }
    throw new UsageError(`${path} cannot be read: ${messageOf(error).replace(/\s+/g, ' ')}`);
  }
}

/** Names every wrong setting at once. */
export function readSettings(path: string): Settings {
  const parsed = settingsSchema.safeParse(readJson(path), {
    error: (issue) => (issue.input === undefined ? 'is required' : undefined),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) =>
    issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message,
  );
  throw new UsageError(`${path}: ${problems.join('; ')}`);
}
