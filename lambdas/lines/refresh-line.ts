import { normaliseDeviceId } from '#shared/fleet/ids';
import type { Actor } from '../audit/audit-log';
import type { StarlinkClient } from '../starlink/client';
import { fetchAddress, fetchLine, fetchTerminals } from '../starlink/fleet-resources';
import { applyObservations } from './apply-observations';
import type { Line } from './line';

/** Rereads one line from Starlink (three calls), so that a change shows before the next sync. */
export async function refreshLine(
  starlink: StarlinkClient,
  { accountNumber, serviceLineNumber }: Pick<Line, 'accountNumber' | 'serviceLineNumber'>,
  actor: Actor,
): Promise<void> {
  const at = Date.now();
  const [line, listed] = await Promise.all([
    fetchLine(starlink, serviceLineNumber),
    fetchTerminals(starlink, { serviceLineNumbers: serviceLineNumber }),
  ]);
  const { addressReferenceId } = line;
  const address = addressReferenceId ? await fetchAddress(starlink, addressReferenceId) : undefined;
  const terminals = listed.filter((terminal) => terminal.serviceLineNumber === serviceLineNumber);
  const hasLeft = (deviceId: string) =>
    !terminals.some((terminal) => normaliseDeviceId(terminal.userTerminalId) === deviceId);
  const observation = { at, line, address, terminals, hasLeft };
  await applyObservations(accountNumber, [[serviceLineNumber, observation]], actor);
}
