import { defineCollection } from '../store';

/** Remembered from a line's first query on, so that changing its plan does not rewrite its past. */
export const habits = defineCollection<{
  gbPerDay: number;
  /** Only in state that version 0.1.0 saved: the line's products and opt-ins, by cycle start. */
  terms?: { from: number; productId: string; isOptedIn: boolean }[];
}>('usageHabits');
