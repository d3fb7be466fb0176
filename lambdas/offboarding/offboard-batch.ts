import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { offboardClient } from '#shared/offboarding/contracts';
import { kitSchema } from '#shared/terminals/contracts';
import { actorOf } from '../audit/audit-log';
import { defineBatchKind, type Attempt, type Outcome } from '../batches/batch-kind';
import { CHANGED_HANDS, runLineOrder } from '../bulk/line-order';
import { requireClient } from '../clients/client-store';
import { requireLine } from '../lines/line-access';
import { announce } from '../platform/events';
import { acceptRequest } from '../requests/intake';
import { kitChange } from '../requests/release-kits';
import { markKit } from '../stock/kit-store';
import { saveAccess } from '../users/change-access';
import { unassignUser } from '../users/client-users';
import { requireProfile } from '../users/profile-store';
import { reviewOf } from './review';

const reason = 'Client offboarded';

const commandSchema = offboardClient.input
  .omit({ requestId: true })
  .extend({ type: z.literal('offboard_client') });
type Command = z.infer<typeof commandSchema>;

const onLine = z.object({ label: z.string(), serviceLineNumber: z.string() });
const itemSchema = z.discriminatedUnion('step', [
  onLine.extend({ step: z.literal('end') }),
  onLine.extend({ step: z.literal('recover'), kit: kitSchema }),
  onLine.extend({ step: z.literal('release'), kits: z.array(kitSchema) }),
  z.object({ step: z.literal('user'), label: z.string(), userId: z.string() }),
]);
type Item = z.infer<typeof itemSchema>;

type Review = Awaited<ReturnType<typeof reviewOf>>;

function stepsFor(line: Review['lines'][number], choice: Command['kits']): Item[] {
  const { serviceLineNumber, kits } = line;
  const name = line.nickname ?? serviceLineNumber;
  const steps: Item[] = [];
  if (line.active) steps.push({ step: 'end', label: `End ${name}`, serviceLineNumber });
  if (choice === 'release' && kits.length > 0) {
    steps.push({
      step: 'release',
      label: `Ask to release ${name}'s kits`,
      serviceLineNumber,
      kits,
    });
  }
  for (const kit of choice === 'recover' ? kits : []) {
    const label = `Recover ${kit.kitSerial ?? kit.terminalId}`;
    steps.push({ step: 'recover', label, serviceLineNumber, kit });
  }
  return steps;
}

/** The profile decides every request, so it shuts a user out. This job may not change Cognito. */
async function closeUser(userId: string, clientId: string, principal: Principal): Promise<Outcome> {
  const { role, clientIds } = await requireProfile(userId);
  if (role !== 'client' || !clientIds.includes(clientId)) {
    return { status: 'skipped', message: 'Not a user of this client' };
  }
  const hasOthers = clientIds.length > 1;
  if (hasOthers) await unassignUser(userId, await requireClient(clientId), actorOf(principal));
  else await saveAccess(userId, { enabled: false }, principal);
  await announce(['users', 'clients', 'lines'], { userIds: [userId] });
  return { status: 'succeeded', message: hasOthers ? 'Keeps their other clients' : 'Disabled' };
}

async function runStep(
  { clientId, kits: choice }: Command,
  principal: Principal,
  item: Item,
  attempt: Attempt,
): Promise<Outcome> {
  if (item.step === 'user') return closeUser(item.userId, clientId, principal);
  const { serviceLineNumber } = item;
  if (item.step === 'end') {
    const command = { type: 'cancel', endNow: choice !== 'leave', reason } as const;
    return runLineOrder(principal, { serviceLineNumber, clientId, command }, attempt);
  }

  const line = await requireLine(principal, serviceLineNumber);
  if (line.clientId !== clientId) throw conflict(CHANGED_HANDS);
  if (line.active) throw conflict('The line has not ended, so its kits were left on it');
  const actor = actorOf(principal);
  if (item.step === 'recover') {
    await markKit(item.kit, line.accountNumber, { state: 'returned', actor, note: reason });
    const command = { type: 'detach', terminalId: item.kit.terminalId, reason } as const;
    return runLineOrder(principal, { serviceLineNumber, clientId, command }, attempt);
  }
  const change = kitChange(item.kits, line.terminals);
  if (change) throw conflict(change);
  const requestId = `offboard-${attempt.batchId}-${attempt.position}`;
  const { awaitingApproval } = await acceptRequest(
    { type: 'unlocking', action: 'release_kit', requestId, serviceLineNumber, reason },
    actor,
  );
  const message = `${awaitingApproval ? 'Awaits approval' : 'Queued'} in Automated Unlocking`;
  return { status: 'succeeded', message, detail: { requestId } };
}

export const offboardBatch = defineBatchKind({
  command: commandSchema,
  item: itemSchema,
  permission: 'users:manage',
  topics: ['lines', 'terminals', 'users', 'clients', 'requests'],
  labelOf: (item) => item.label,

  async plan({ clientId, reviewId, kits }) {
    const review = await reviewOf(clientId);
    if (review.reviewId !== reviewId) {
      throw conflict("The client's lines, kits or users have changed. Review them again.");
    }
    if (review.openActivations.length > 0) {
      throw conflict('This client has activations under way. Cancel them, or let them finish.');
    }
    // Users go first, so that none can order anything while the lines are ending.
    const items = [
      ...review.users.map(({ userId, email }): Item => ({ step: 'user', label: email, userId })),
      ...review.lines.flatMap((line) => stepsFor(line, kits)),
    ];
    if (items.length === 0) throw conflict('This client has nothing left to offboard');
    return { title: `Offboard ${review.clientName}`, items };
  },

  prepare: async (command, principal) => (item, attempt) =>
    runStep(command, principal, item, attempt),
});
