import { isSameDevice } from '#shared/fleet/ids';
import { MINUTE } from '#shared/time/durations';
import type { Device, Evidence, Rule, SentCommand } from './evidence';
import { lowerFirst, sent } from './phrases';

/** Twice the longest restart that the reboot dialogs promise. */
const RESTART_TAKES = 10 * MINUTE;

/** A device obeys a reboot within about this, and its last reading may be this much older. */
const OBEYS_WITHIN = 2 * MINUTE;

/** Newest first. */
export function rebootsOf({ commands }: Evidence, device: Device): SentCommand[] {
  return commands.filter(
    ({ type, deviceId }) =>
      type.startsWith('reboot_') && deviceId !== null && isSameDevice(deviceId, device.id),
  );
}

/** Our reboot, if the device was reporting up to it and has not started again since. */
export function rebootThatStopped(evidence: Evidence, device: Device): SentCommand | undefined {
  const { lastSeenAt, bootedAt } = device;
  if (lastSeenAt === null) return undefined;
  return rebootsOf(evidence, device).find(
    ({ at }) => Math.abs(lastSeenAt - at) <= OBEYS_WITHIN && (bootedAt ?? 0) < at,
  );
}

/** Our reboot, if the device's last start followed it. */
export function rebootThatStarted(evidence: Evidence, device: Device): SentCommand | undefined {
  const bootedAt = device.bootedAt ?? 0;
  return rebootsOf(evidence, device).find(
    ({ at }) => at <= bootedAt && bootedAt - at < RESTART_TAKES,
  );
}

export const restarting: Rule = (evidence) => {
  for (const device of [...evidence.dishes, ...evidence.routers]) {
    const reboot = rebootThatStopped(evidence, device);
    if (!reboot || evidence.now - reboot.at >= RESTART_TAKES) continue;
    return {
      kind: 'restarting',
      tone: 'info',
      headline: `Restarting: ${lowerFirst(device.name)} was told to reboot`,
      evidence: [sent(evidence, 'A reboot', reboot), 'It has not reported a new start yet.'],
      advice: 'A restart takes up to 5 minutes. Leave everything plugged in.',
      fix: null,
    };
  }
  return null;
};
