import pMap from 'p-map';
import { collectionProblem } from '#shared/fleet/status';
import type { Recipient } from '#shared/notices/contracts';
import { loadLineFacts, type LineFacts } from '../attention/line-facts';
import { loadFleet } from '../lines/read-model';
import { groupBy } from '../platform/chunks';
import { commit } from '../platform/dynamo';
import { requestsNeedingAdmin } from '../requests/request-store';
import { readStatusVector } from '../telemetry/status-store';
import { newDelivery } from './delivery-store';
import { digestOf } from './digest';
import { isOver, waitFor } from './digest-timing';
import { dueNotices, type Situation } from './due-notices';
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

async function loadSituation(): Promise<Situation> {
  const [fleet, mutes, requests] = await Promise.all([
    loadFleet(),
    listMutes(),
    requestsNeedingAdmin(),
  ]);
  const now = Date.now();
  const readThrough = new Map<string, number>();
  for (const accountNumber of new Set(fleet.lines.map((line) => line.accountNumber))) {
    const vector = await readStatusVector(accountNumber);
    if (vector && !collectionProblem(vector, now)) {
      readThrough.set(accountNumber, vector.readThrough);
    }
  }
  const muted = new Set(mutes.map((mute) => mute.serviceLineNumber));
  return { now, fleet, readThrough, muted, failedRequests: requests.failed };
}

async function checkRecipient(
  recipient: Recipient,
  ledger: Ledger,
  lines: LineFacts[],
  situation: Situation,
): Promise<void> {
  const { notices, told } = dueNotices(recipient, ledger.told, lines, situation);
  const wait = waitFor(notices.length, ledger.wait, situation.now);
  if (wait && isOver(wait, situation.now)) {
    // Together, so that each notice is in exactly one digest wherever this function stops.
    const { writes } = newDelivery(recipient, digestOf(notices));
    return commit([...writes, ...ledgerWrites(ledger, told)]);
  }
  // A recipient who wants only one of `offline` and `recovered` still needs both recorded.
  const wasDown = ledger.told.down;
  const changedUnsaid =
    !wait &&
    (told.down.size !== wasDown.size || [...told.down.keys()].some((line) => !wasDown.has(line)));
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
  const { facts } = await loadLineFacts(situation.fleet.lines);
  const byClient = groupBy(facts, ({ line }) => line.clientId);
  const check = (recipient: Recipient) => {
    const ledger = ledgers.get(recipient.recipientId) ?? emptyLedger(recipient.recipientId);
    const lines = recipient.clientId === null ? facts : byClient.get(recipient.clientId);
    return checkRecipient(recipient, ledger, lines ?? [], situation);
  };
  await pMap(recipients, check, { concurrency: 8, stopOnError: false });
}
