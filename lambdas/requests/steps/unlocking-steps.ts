import { auditCommand } from '../../audit/audit-log';
import type { Line } from '../../lines/line';
import { findLine } from '../../lines/line-store';
import { announce } from '../../platform/events';
import { isCancelled, isInService } from '../../starlink/fleet-resources';
import * as provisioning from '../../starlink/provisioning';
import { markKit } from '../../stock/kit-store';
import { syncLineUsage } from '../../usage/sync-lines';
import { kitChange } from '../release-kits';
import { checkProduct } from './product-check';
import { purchase } from './purchase';
import { refreshedLine } from './recheck';
import { runInStep } from './run-in-step';
import { actorOfRun, auditEntry, cannotProceed, known, lineOf, notYet } from './step';
import type { StepHandler, StepRun } from './step';

function unlockingOf({ request: { message } }: StepRun) {
  return known(message.type === 'unlocking' ? message : null);
}

export const saveFinalUsage: StepHandler = async (run) => {
  await syncLineUsage(run.starlink, known(await findLine(lineOf(run).serviceLineNumber)));
  const kits = known(run.request.facts.kits).map((kit) => kit.kitSerial ?? kit.terminalId);
  return { note: `Kits: ${kits.join(', ')}` };
};

/** A release may wait days for its approval, and was not asked for on behalf of a later client. */
function requireNoNewClient({ request: { facts } }: StepRun, { clientId }: Line): void {
  if (facts.clientId === undefined || clientId === null || clientId === facts.clientId) return;
  throw cannotProceed('The line has gone to another client since, so this takes a new request');
}

export const cancelServiceLine: StepHandler = async (run) => {
  const reason = unlockingOf(run).reason || 'Kit released';
  const { kits } = run.request.facts;
  const line = await refreshedLine(run);
  requireNoNewClient(run, line);
  const change = line.active && kitChange(kits, line.terminals);
  if (change) throw cannotProceed(change);
  await runInStep(run, { type: 'cancel', endNow: true, reason }, { shown: { kits } });
  return {};
};

export const detachKits: StepHandler = async (run) => {
  // A resume may come days after the cancellation, and the site may be back in service.
  const line = await refreshedLine(run);
  if (isInService(line)) {
    throw cannotProceed('Starlink shows the line in service again, so its kits were left on it');
  }
  if (!isCancelled(line)) {
    throw notYet(
      'Starlink shows the line as active past its end date, so its kits were left on it',
    );
  }
  for (const { terminalId } of known(run.request.facts.kits)) {
    const { detachedIds = [] } = run.request.facts;
    if (detachedIds.includes(terminalId)) continue;
    await runInStep(run, { type: 'detach', terminalId });
    await run.save({ detachedIds: [...detachedIds, terminalId] });
  }
  return {};
};

export const releaseKits: StepHandler = async (run) => {
  for (const kit of known(run.request.facts.kits)) {
    const terminal = await provisioning.findTerminal(run.starlink, kit.terminalId);
    if (!terminal) continue;
    const itsLine = terminal.serviceLineNumber;
    if (itsLine) {
      const stop = itsLine === lineOf(run).serviceLineNumber ? notYet : cannotProceed;
      throw stop(`Starlink shows the kit ${kit.kitSerial ?? kit.terminalId} on line ${itsLine}`);
    }
    await auditCommand(auditEntry(run, 'terminal.released', { before: kit }), () =>
      provisioning.releaseTerminal(run.starlink, kit.terminalId),
    );
  }
  return {};
};

export const verifyRelease: StepHandler = async (run) => {
  const line = await refreshedLine(run);
  if (!isCancelled(line)) throw notYet('Starlink still shows the line as active');
  for (const kit of known(run.request.facts.kits)) {
    const { terminalId, kitSerial } = kit;
    if (await provisioning.findTerminal(run.starlink, terminalId)) {
      throw notYet(`Starlink still lists the kit ${kitSerial ?? terminalId} on the account`);
    }
    const note = `Request ${run.request.requestId}`;
    await markKit(kit, line.accountNumber, { state: 'released', actor: actorOfRun(run), note });
  }
  await announce(['terminals', 'history'], { clientIds: [line.clientId] });
  return {};
};

export const resumeLine: StepHandler = async (run) => {
  const message = unlockingOf(run);
  const productId = message.productId ?? known(await findLine(message.serviceLineNumber)).productId;
  if (!productId) throw cannotProceed('The line has no product. Please give one');
  const blocks = message.recurringDataBlocks ?? undefined;
  const beforeOrder = async () => {
    await checkProduct(run, productId, blocks ?? []);
    await run.save({ lineRequested: true });
  };
  const { plan } = await purchase(run, (orderId) =>
    runInStep(run, { type: 'resume', productId, blocks }, { orderId, beforeOrder }),
  );
  const note = plan.isUnchanged ? 'It was already active, and is unchanged.' : null;
  return { facts: { lineRequested: false }, note };
};

export const verifyService: StepHandler = async (run) => {
  if (!isCancelled(await refreshedLine(run))) return {};
  throw notYet('Starlink accepted the order, but still shows the line as cancelled');
};
