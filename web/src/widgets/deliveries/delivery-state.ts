const STATES = {
  pending: { label: 'Queued', tone: 'info' },
  delivered: { label: 'Delivered', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
} as const;
const RETRYING = { label: 'Retrying', tone: 'warn' } as const;

export type DeliveryStatus = keyof typeof STATES;

export function deliveryState(status: DeliveryStatus, hasFailed: boolean) {
  return status === 'pending' && hasFailed ? RETRYING : STATES[status];
}
