import pMap from 'p-map';
import type { Recipient } from '#shared/notices/contracts';
import { findAll, type Found } from '../conditions/condition';
import { CONDITIONS } from '../conditions/list';
import { loadFleet } from '../lines/read-model';
import { commit } from '../platform/dynamo';
import { newDelivery } from './delivery-store';
import { digestOf } from './digest';
import { isOver, waitFor } from './digest-timing';
import { dueNotices, type Situation } from './due-notices';
import { findEndTimes } from './end-times';
import {
  deleteLedger,
  emptyLedger,
  ledgerWrites,
  readLedgers,
  saveWait,
  type Ledger,
} from './ledger-store';
import { listMutes } from './mute-store';
import { listRecipients } from './recipient-store';

const NOTIFIED = CONDITIONS.filter(({ notice }) => notice);

async function loadSituation(): Promise<Situation> {
  const [fleet, mutes] = await Promise.all([loadFleet(), listMutes()]);
  return { now: Date.now(), fleet, muted: new Set(mutes.map((mute) => mute.serviceLineNumber)) };
}

async function checkRecipient(
  recipient: Recipient,
  ledger: Ledger,
  found: Found[],
  situation: Situation,
): Promise<void> {
  const { notices, told } = dueNotices(recipient, ledger.told, found, situation);
  const wait = waitFor(notices.length, ledger.wait, situation.now);
  if (wait && isOver(wait, situation.now)) {
    // Together, so that each notice is in exactly one digest wherever this function stops.
    const { writes } = newDelivery(recipient, digestOf(notices));
    return commit([...writes, ...ledgerWrites(ledger, told)]);
  }
  // A recipient who wants only one of `offline` and `recovered` still needs both recorded.
  const before = ledger.told.lasting;
  const changedUnsaid =
    !wait &&
    (told.lasting.size !== before.size ||
      [...told.lasting].some(([name, since]) => before.get(name) !== since));
  if (changedUnsaid) return commit(ledgerWrites(ledger, told));
  if (wait !== ledger.wait) await saveWait(recipient.recipientId, wait);
}

/** Puts a digest in the outbox for each recipient whose news is complete. Needs the notices lease. */
export async function checkForNotices(): Promise<void> {
  const [recipients, ledgers] = await Promise.all([listRecipients(), readLedgers()]);
  const current = new Set(recipients.map((recipient) => recipient.recipientId));
  for (const ledger of ledgers.values()) {
    if (!current.has(ledger.recipientId)) await deleteLedger(ledger);
  }
  if (recipients.length === 0) return;

  const situation = await loadSituation();
  const moment = {};
  const [forStaff, forClients] = await Promise.all([
    findAll(NOTIFIED, moment, 'staff'),
    findAll(NOTIFIED, moment, 'client'),
  ]);
  const told = [...ledgers.values()].map((ledger) => ledger.told);
  const endTimes = await findEndTimes(forStaff, told, situation.muted);
  const check = (recipient: Recipient) => {
    const ledger = ledgers.get(recipient.recipientId) ?? emptyLedger(recipient.recipientId);
    const found = recipient.clientId === null ? forStaff : forClients;
    return checkRecipient(recipient, ledger, found, { ...situation, endTimes });
  };
  await pMap(recipients, check, { concurrency: 8, stopOnError: false });
}
