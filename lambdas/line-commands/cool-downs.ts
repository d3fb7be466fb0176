import { normaliseDeviceId } from '#shared/fleet/ids';
import type { LineCommand } from '#shared/line-commands/commands';
import { MINUTE } from '#shared/time/durations';
import type { CoolDown } from '../starlink/cool-down';

function rebootedDevice(input: LineCommand): string | null {
  if (input.type === 'reboot_terminal') return input.terminalId;
  return input.type === 'reboot_router' ? input.routerId : null;
}

/** A device takes minutes to come back, and a second reboot would only start that again. */
export function coolDownOf(
  serviceLineNumber: string,
  input: LineCommand,
  orderId?: string,
): CoolDown | null {
  const deviceId = rebootedDevice(input);
  if (!deviceId) return null;
  return {
    name: `reboot#${serviceLineNumber}#${normaliseDeviceId(deviceId)}`,
    durationMs: 5 * MINUTE,
    refusal: 'A reboot of this device was asked for in the last 5 minutes. Please give it time.',
    orderId,
  };
}
