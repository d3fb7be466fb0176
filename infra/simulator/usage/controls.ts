import type { SimDay } from '../billing/model';
import { defineCollection, type Store } from '../store';

/** `garbled` sends text for a figure, `missing` leaves the line out, `refused` fails any query naming it. */
type UsageFault = 'garbled' | 'missing' | 'refused';

interface UsageControl {
  /** By UTC day, `YYYY-MM-DD`. These replace all of the line's made-up usage. */
  days?: Record<string, Partial<SimDay>>;
  fault?: UsageFault | null;
}

export const usageControls = defineCollection<UsageControl>('usageControls');

function control(store: Store, serviceLineNumber: string, change: UsageControl): void {
  const controls = usageControls(store);
  controls.put(serviceLineNumber, { ...controls.get(serviceLineNumber), ...change });
}

/** The line then has used exactly this, and nothing on any other day. */
export function setUsage(store: Store, serviceLineNumber: string, days: UsageControl['days']) {
  control(store, serviceLineNumber, { days });
}

export function setUsageFault(store: Store, serviceLineNumber: string, fault: UsageFault | null) {
  control(store, serviceLineNumber, { fault });
}
