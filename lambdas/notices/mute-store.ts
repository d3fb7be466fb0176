import { muteSchema, type Mute } from '#shared/notices/contracts';
import type { Write } from '../platform/dynamo';
import { mainTable, ttlAt } from '../platform/tables';

const PARTITION = 'NOTICE_MUTES';

const keyOf = (serviceLineNumber: string) => ({ pk: PARTITION, sk: serviceLineNumber });
const isInForce = (mute: Mute) => Date.parse(mute.until) > Date.now();

export async function listMutes(): Promise<Mute[]> {
  return (await mainTable.query({ pk: PARTITION }, muteSchema)).filter(isInForce);
}

export async function findMute(serviceLineNumber: string): Promise<Mute | null> {
  const mute = await mainTable.get(keyOf(serviceLineNumber), muteSchema);
  return mute && isInForce(mute) ? mute : null;
}

export function muteWrite(mute: Mute): Write {
  const ttl = ttlAt(Date.parse(mute.until));
  return mainTable.toPut({ ...keyOf(mute.serviceLineNumber), ...mute, ttl });
}

export function muteDeletion(serviceLineNumber: string): Write {
  return mainTable.toDelete(keyOf(serviceLineNumber));
}
