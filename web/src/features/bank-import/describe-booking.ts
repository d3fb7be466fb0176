import { counted, formatCount } from '../../lib/format';

/** `results` says of each ticked row whether it was booked. */
export function describeBooking(results: boolean[]): string {
  const bookedCount = results.filter(Boolean).length;
  const booked = `${counted(bookedCount, 'payment')} booked`;
  const rest = results.length - bookedCount;
  if (rest === 0) return booked;
  if (bookedCount === 0) return `${counted(rest, 'payment')} not confirmed. Each row says why`;
  return `${booked}, and ${formatCount(rest)} not confirmed. Each row says why`;
}
