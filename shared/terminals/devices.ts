import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE, SECOND } from '#shared/time/durations';

export const READD_WAIT_MS = 10 * MINUTE;
export const MAX_KITS_PER_BATCH = 20;

export const INVALID_DEVICE =
  'Invalid input format. Please enter a valid Terminal ID or Kit Serial Number';

/** A terminal id with or without `ut`, or a kit or dish serial. Starlink sets no pattern, so this is loose. */
export function looksLikeDevice(typed: string): boolean {
  const text = typed.replace(/\s+/g, '');
  const shapes = [/^ut[\da-f-]+$/i, /^[\da-f]+(-[\da-f]+)+$/i, /^kit[\w-]+$/i, /^[a-z\d]{8,}$/i];
  return text.length <= 64 && shapes.some((shape) => shape.test(text));
}

/** Each device once, in order. Spreadsheets add tabs, quotes and invisible marks to what is copied. */
export function splitDevices(text: string): string[] {
  const devices = new Map<string, string>();
  for (const device of text.replace(/\p{Cf}/gu, '').split(/[\s,;"']+/)) {
    const id = normaliseDeviceId(device);
    if (device && !devices.has(id)) devices.set(id, device);
  }
  return [...devices.values()];
}

/** As MM:SS, rounded up, so that it never reads 00:00 while there is a wait. */
export function formatWait(waitMs: number): string {
  const seconds = Math.ceil(waitMs / SECOND);
  return [Math.floor(seconds / 60), seconds % 60]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
}

export function waitMessage(waitMs: number): string {
  return `This terminal was recently removed. You can re-add in ${formatWait(waitMs)}`;
}
