import * as z from 'zod';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const rosterSchema = z.object({ version: z.int(), requestIds: z.array(z.string()) });
type Roster = z.infer<typeof rosterSchema>;

const rosters = defineEntity({
  name: 'Running requests',
  pk: 'ACCOUNT#{accountNumber}',
  sk: 'RUNNING_REQUESTS',
  schema: rosterSchema,
  bound: 'At most 4 request ids',
});

export async function readRoster(accountNumber: string): Promise<Roster> {
  return (await rosters.getWhole({ accountNumber })) ?? { version: 0, requestIds: [] };
}

/** Applies only while the stored roster is still at this one's `version`, which it raises. */
export function rosterWrite(accountNumber: string, roster: Roster): Write {
  const { version } = roster;
  return rosters.toPut(
    { ...roster, accountNumber, version: version + 1 },
    { condition: `${IS_NEW} OR #version = :version`, values: { version } },
  );
}
