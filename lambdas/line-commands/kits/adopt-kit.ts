import { auditCommand, type Actor } from '../../audit/audit-log';
import type { StarlinkClient } from '../../starlink/client';
import { failedWith } from '../../starlink/errors';
import type { StarlinkTerminal } from '../../starlink/fleet-resources';
import { adoptTerminal, findTerminal, starlinkDeviceId } from '../../starlink/provisioning';

/** Adds a kit to the account. Resolves to null where that worked but the kit could not be read back. */
export function adoptKit(
  starlink: StarlinkClient,
  { accountNumber, device, actor }: { accountNumber: string; device: string; actor: Actor },
): Promise<StarlinkTerminal | null> {
  const subject = { type: 'kit', id: starlinkDeviceId(device) };
  const readBack = () => findTerminal(starlink, device).catch(() => null);
  return auditCommand({ actor, action: 'kit.adopted', subject, accountNumber }, async () => {
    try {
      await adoptTerminal(starlink, device);
    } catch (error) {
      const found = failedWith(error, 'unknown_outcome') && (await readBack());
      if (found) return found;
      throw error;
    }
    return readBack();
  });
}
