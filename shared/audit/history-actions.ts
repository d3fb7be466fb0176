export const ASSIGNMENT_ACTIONS = [
  'line.assigned',
  'line.unassigned',
  'line.assignment_corrected',
  'line.assignment_voided',
  'line.renamed',
] as const;

export const SUBSCRIPTION_ACTIONS = [
  'terminal.added',
  'terminal.removed',
  'terminal.partially_removed',
] as const;

/** Audit rows with these actions also go into the index that is the service line history. */
export const HISTORY_ACTIONS = [...ASSIGNMENT_ACTIONS, ...SUBSCRIPTION_ACTIONS] as const;
export type HistoryAction = (typeof HISTORY_ACTIONS)[number];

export function isHistoryAction(action: string): action is HistoryAction {
  return HISTORY_ACTIONS.some((each) => each === action);
}
