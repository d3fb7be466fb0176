import { muteSchema, type Mute } from '#shared/notices/contracts';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

const mutes = defineEntity({
  name: "Mute of a line's notices",
  pk: 'NOTICE_MUTES',
  sk: '{serviceLineNumber}',
  schema: muteSchema,
  expiry: { after: 'Its end', at: ({ until }) => Date.parse(until) },
  bound: 'Fixed fields',
});

const isInForce = (mute: Mute) => Date.parse(mute.until) > Date.now();

export async function listMutes(): Promise<Mute[]> {
  return (await mutes.query({})).filter(isInForce);
}

export async function findMute(serviceLineNumber: string): Promise<Mute | null> {
  const mute = await mutes.get({ serviceLineNumber });
  return mute && isInForce(mute) ? mute : null;
}

export function muteWrite(mute: Mute): Write {
  return mutes.toPut(mute);
}

export function muteDeletion(serviceLineNumber: string): Write {
  return mutes.toDelete({ serviceLineNumber });
}
