import * as z from 'zod';

/**
 * A terminal or router id in the one form used for comparing. Starlink's stream adds `ut`, `ip-`
 * and `Router-`, which its other calls refuse. Those calls get the id as Starlink listed it.
 */
export function normaliseDeviceId(id: string): string {
  return id
    .replace(/\s+/g, '')
    .toLowerCase()
    .replace(/^(ip-|router-|ut)+/, '');
}

export function isSameDevice(id: string, otherId: string): boolean {
  return normaliseDeviceId(id) === normaliseDeviceId(otherId);
}

export function normaliseLineNumber(serviceLineNumber: string): string {
  return serviceLineNumber.replace(/\s+/g, '').toUpperCase();
}

export const lineNumberSchema = z
  .string('Service line number is required')
  .max(64, 'Service line number must be 64 characters or less')
  .overwrite(normaliseLineNumber)
  .min(1, 'Service line number is required');
