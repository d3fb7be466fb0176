import type { Kit } from '#shared/terminals/contracts';
import { auditCommand } from '../../audit/audit-log';
import { failedWith } from '../../starlink/errors';
import { adoptTerminal, findTerminal } from '../../starlink/provisioning';
import { findHoldingLine } from '../../line-commands/kits/held-kits';
import { kitOf } from '../../line-commands/kits/line-terminals';
import { loadWaits } from '../../line-commands/kits/removal-store';
import { isFaulty } from '../../stock/kit-store';
import { readKitClaim } from '../kit-claims';
import { billedLineOf, type Facts, type StoredRequest } from '../request';
import { auditEntry, cannotProceed, mustWait, notYet, type StepRun } from './step';

async function findOrAdopt(run: StepRun, kitId: string) {
  const listed = await findTerminal(run.starlink, kitId);
  if (listed) return listed;
  const wasAdopted = run.request.facts.adoptedKitId === kitId;
  try {
    const entry = auditEntry(run, 'terminal.adopted', { after: { kitId } });
    await auditCommand(entry, () => adoptTerminal(run.starlink, kitId));
    await run.save({ adoptedKitId: kitId });
  } catch (error) {
    if (!failedWith(error, 'refused')) throw error;
    if (!wasAdopted) {
      throw cannotProceed(
        `The kit ${kitId} could not be added to the account: check its id, and that its last owner has released it. ${error.message}`,
      );
    }
  }
  const adopted = await findTerminal(run.starlink, kitId);
  if (!adopted) throw notYet(`Starlink has added the kit ${kitId}, but does not list it yet`);
  return adopted;
}

/** An activation keeps its kit for as long as it has, or may have, a line that is waiting for it. */
function keepsKit(holder: StoredRequest, { terminalId }: Kit): boolean {
  const isOpen = holder.status !== 'completed' && holder.status !== 'cancelled';
  const wantsIt = holder.facts.kits?.some((kit) => kit.terminalId === terminalId) ?? false;
  return isOpen && wantsIt && !holder.facts.lineEnded && billedLineOf(holder) !== 'none';
}

/**
 * Puts the kit on the account, checks that it is free, and claims it by terminal id, since two
 * requests may name one kit differently. `facts` are saved with the claim.
 */
export async function secureKit(run: StepRun, kitId: string, facts: Facts = {}): Promise<Kit> {
  const askedAt = Date.now();
  const terminal = await findOrAdopt(run, kitId);
  const { serviceLineNumber: itsLine } = terminal;
  if (itsLine && itsLine !== run.request.facts.serviceLineNumber) {
    throw cannotProceed(`The kit ${kitId} is already on service line ${itsLine}`);
  }
  const heldFor = await findHoldingLine(terminal.userTerminalId);
  if (heldFor) throw cannotProceed(`The kit ${kitId} belongs to the suspended line ${heldFor}`);
  if (!itsLine && (await loadWaits())(terminal.userTerminalId) > 0) {
    throw mustWait(`The kit ${kitId} was taken off a line less than 10 minutes ago`);
  }
  const kit = kitOf(terminal);
  if (!itsLine && (await isFaulty(kit)))
    throw cannotProceed(`The kit ${kitId} is marked as faulty`);
  const { holder, writes } = await readKitClaim(kit.terminalId, run.request.requestId);
  if (holder && keepsKit(holder, kit)) {
    throw cannotProceed(
      `Request ${holder.requestId} has already ordered a line for the kit ${kitId}, and must be finished or cancelled first`,
    );
  }
  if (holder && holder.updatedAt >= askedAt) {
    throw notYet(`Request ${holder.requestId} has just used the kit ${kitId}`);
  }
  await run.save({ ...facts, kits: [kit] }, writes);
  return kit;
}
