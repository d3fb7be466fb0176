import { findLine } from '../../lines/line-store';
import { refreshLine } from '../../lines/refresh-line';
import { failedWith } from '../../starlink/errors';
import { kitChange, kitsOn } from '../release-kits';
import { workflowOf } from '../request';
import { checkAddressIsOwn } from './address-steps';
import { actorOfRun, cannotProceed, known, lineOf, type StepHandler } from './step';

/** Reads the line from Starlink, so it need not have been synced, and records what will change. */
export const checkLine: StepHandler = async (run) => {
  const { serviceLineNumber, accountNumber } = lineOf(run);
  await refreshLine(run.starlink, lineOf(run), actorOfRun(run)).catch((error: unknown) => {
    if (!failedWith(error, 'refused')) throw error;
    throw cannotProceed(
      `Service line ${serviceLineNumber} could not be read on account ${accountNumber}. ${error.message}`,
    );
  });
  const line = known(await findLine(serviceLineNumber));
  const { addressReferenceId, nickname } = line;
  const kits = kitsOn(line);
  const workflow = workflowOf(run.request);
  if (workflow === 'release_kit') {
    if (kits.length === 0)
      throw cannotProceed(`Service line ${serviceLineNumber} has no kit to release`);
    const change = kitChange(run.request.facts.kits, kits);
    if (change) throw cannotProceed(change);
  }
  if (workflow === 'address_change') {
    if (!addressReferenceId) throw cannotProceed('Starlink has no address record for this line');
    await checkAddressIsOwn(run, addressReferenceId);
  }
  return { facts: { kits, addressReferenceId: addressReferenceId ?? undefined }, note: nickname };
};
