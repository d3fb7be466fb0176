export const SNOOZES = [
  { value: 0, label: 'Keep it on the list' },
  { value: 4, label: '4 hours' },
  { value: 24, label: '1 day' },
  { value: 7 * 24, label: '1 week' },
  { value: 30 * 24, label: '30 days' },
  { value: 90 * 24, label: '90 days' },
];

export const SNOOZE_HINT =
  'Hides the row from staff. Notices are still sent unless the line is muted.';
