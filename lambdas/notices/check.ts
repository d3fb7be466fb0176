import pMap from 'p-map';
import type { Recipient } from '#shared/notices/contracts';
import { findAll, type Found } from '../conditions/condition';
import { watchIncidents } from '../conditions/incident-facts';
import { CONDITIONS } from '../conditions/list';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { log } from '../platform/log';
import { newDelivery } from './delivery-store';
import { digestOf } from './digest';
import { isOver, waitFor } from './digest-timing';
import { dueNotices, type Situation } from './due-notices';
import { findEndTimes } from './end-times';
import {
  deleteRecord,
  emptyRecord,
  recordWrites,
  readRecords,
  saveWait,
  type ToldRecord,
} from './told-store';
import { listMutes } from './mute-store';
import { listRecipients } from '../recipients/recipient-store';

const NOTIFIED = CONDITIONS.filter(({ notice }) => notice);

async function loadSituation(): Promise<Situation> {
  const [fleet, mutes] = await Promise.all([loadFleet(), listMutes()]);
  return { now: Date.now(), fleet, muted: new Set(mutes.map((mute) => mute.serviceLineNumber)) };
}

async function checkRecipient(
  recipient: Recipient,
  record: ToldRecord,
  found: Found[],
  situation: Situation,
): Promise<void> {
  const { notices, told } = dueNotices(recipient, record.told, found, situation);
  const wait = waitFor(notices.length, record.wait, situation.now);
  if (wait && isOver(wait, situation.now)) {
    // Together, so that each notice is in exactly one digest wherever this function stops.
    const { writes } = newDelivery(recipient, digestOf(notices));
    return commit([...writes, ...recordWrites(record, told)]);
  }
  // A recipient who wants only one of `offline` and `recovered` still needs both recorded.
  const before = record.told.lasting;
  const changedUnsaid =
    !wait &&
    (told.lasting.size !== before.size ||
      [...told.lasting].some(([name, since]) => before.get(name) !== since));
  if (changedUnsaid) return commit(recordWrites(record, told));
  if (wait !== record.wait) await saveWait(recipient.recipientId, wait);
}

/** Puts a digest in the outbox for each recipient whose news is complete. Needs the notices lease. */
export async function checkForNotices(): Promise<void> {
  const [recipients, records] = await Promise.all([listRecipients(), readRecords()]);
  const current = new Set(recipients.map((recipient) => recipient.recipientId));
  for (const record of records.values()) {
    if (!current.has(record.recipientId)) await deleteRecord(record);
  }
  const moment = {};
  // First, so that lines that fail together are never reported one by one. If it fails, they are.
  await watchIncidents(moment).catch((error: unknown) => {
    log.error('Incidents could not be brought up to date', { error });
  });
  if (recipients.length === 0) return;

  const situation = await loadSituation();
  const [forStaff, forClients] = await Promise.all([
    findAll(NOTIFIED, moment, 'staff'),
    findAll(NOTIFIED, moment, 'client'),
  ]);
  const told = [...records.values()].map((record) => record.told);
  const endTimes = await findEndTimes(forStaff, told, situation.muted);
  const check = (recipient: Recipient) => {
    const record = records.get(recipient.recipientId) ?? emptyRecord(recipient.recipientId);
    const found = recipient.clientId === null ? forStaff : forClients;
    return checkRecipient(recipient, record, found, { ...situation, endTimes });
  };
  await pMap(recipients, check, { concurrency: 8, stopOnError: false });
}
