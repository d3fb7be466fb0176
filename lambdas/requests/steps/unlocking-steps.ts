import { MINUTE } from '#shared/time/durations';
import { auditCommand, auditWrite } from '../../audit/audit-log';
import { findLine } from '../../lines/line-store';
import { refreshLine } from '../../lines/refresh-line';
import { inLineTurn } from '../../line-actions/line-turn';
import { announce } from '../../platform/events';
import { fetchLine, isCancelled, isInService } from '../../starlink/fleet-resources';
import * as provisioning from '../../starlink/provisioning';
import { syncLineUsage } from '../../usage/sync-lines';
import { endLineNow } from '../end-line';
import { checkProduct } from './product-check';
import { orderLineOnce } from './purchase';
import { actorOfRun, auditEntry, cannotProceed, known, lineOf, mustWait, notYet } from './step';
import type { StepHandler, StepRun } from './step';

const STEP_TIMEOUT_MS = 2 * MINUTE;

function unlockingOf({ request: { message } }: StepRun) {
  return known(message.type === 'unlocking' ? message : null);
}

async function refreshedLine(run: StepRun) {
  await refreshLine(run.starlink, lineOf(run), actorOfRun(run));
  return known(await findLine(lineOf(run).serviceLineNumber));
}

export const saveFinalUsage: StepHandler = async (run) => {
  await syncLineUsage(run.starlink, known(await findLine(lineOf(run).serviceLineNumber)));
  const kits = known(run.request.facts.kits).map((kit) => kit.kitSerial ?? kit.terminalId);
  return { note: `Kits: ${kits.join(', ')}` };
};

function inStepsTurn<Result>(run: StepRun, work: () => Promise<Result>): Promise<Result> {
  return inLineTurn(lineOf(run).serviceLineNumber, work, {
    durationMs: STEP_TIMEOUT_MS,
    tries: 1,
    busy: mustWait('Another change to this line is under way'),
    holder: run.request.reference,
  });
}

export const cancelServiceLine: StepHandler = async (run) => {
  const entry = auditEntry(run, 'line.cancelled');
  const reason = unlockingOf(run).reason || 'Kit released';
  await inStepsTurn(run, () => endLineNow(run.starlink, entry, reason));
  return {};
};

export const detachKits: StepHandler = async (run) => {
  const { serviceLineNumber } = lineOf(run);
  // A resume may come days after the cancellation, and the site may be back in service.
  const line = await fetchLine(run.starlink, serviceLineNumber);
  if (isInService(line)) {
    throw cannotProceed('Starlink shows the line in service again, so its kits were left on it');
  }
  if (!isCancelled(line)) {
    throw notYet(
      'Starlink shows the line as active past its end date, so its kits were left on it',
    );
  }
  for (const kit of known(run.request.facts.kits)) {
    const { detachedIds = [] } = run.request.facts;
    if (detachedIds.includes(kit.terminalId)) continue;
    const terminal = await provisioning.findTerminal(run.starlink, kit.terminalId);
    if (terminal?.serviceLineNumber === serviceLineNumber) {
      await auditCommand(auditEntry(run, 'terminal.detach_requested', { before: kit }), () =>
        provisioning.detachTerminal(run.starlink, serviceLineNumber, kit.terminalId),
      );
    }
    const history = auditWrite(auditEntry(run, 'terminal.removed', { before: kit }));
    await run.save({ detachedIds: [...detachedIds, kit.terminalId] }, [history]);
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
  for (const { terminalId, kitSerial } of known(run.request.facts.kits)) {
    if (await provisioning.findTerminal(run.starlink, terminalId)) {
      throw notYet(`Starlink still lists the kit ${kitSerial ?? terminalId} on the account`);
    }
  }
  await announce(['terminals', 'history'], { clientIds: [line.clientId] });
  return {};
};

/** Starlink has no call for this: setting a cancelled line's product starts its billing again. */
const orderResume: StepHandler = async (run) => {
  const { starlink } = run;
  const { serviceLineNumber } = lineOf(run);
  const { productId, recurringDataBlocks } = unlockingOf(run);
  const productReferenceId = productId ?? known(await findLine(serviceLineNumber)).productId;
  if (!productReferenceId) throw cannotProceed('The line has no product. Please give one');
  const order = {
    delayUpdate: false,
    productReferenceId,
    recurringDataBlocks: recurringDataBlocks ?? undefined,
  };
  await orderLineOnce(run, {
    async prepare() {
      await checkProduct(run, productReferenceId, recurringDataBlocks ?? []);
      await run.save({ lineRequested: true });
    },
    async send() {
      await auditCommand(auditEntry(run, 'line.resumed', { after: order }), () =>
        provisioning.setProduct(starlink, serviceLineNumber, order),
      );
      return serviceLineNumber;
    },
    findEffect: async () =>
      isInService(await fetchLine(starlink, serviceLineNumber)) ? serviceLineNumber : null,
  });
  const note = run.request.facts.lineRequested ? null : 'It was already active, and is unchanged.';
  return { facts: { lineRequested: false }, note };
};

export const resumeLine: StepHandler = (run) => inStepsTurn(run, () => orderResume(run));

export const verifyService: StepHandler = async (run) => {
  if (!isCancelled(await refreshedLine(run))) return {};
  throw notYet('Starlink accepted the order, but still shows the line as cancelled');
};
