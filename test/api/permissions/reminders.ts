export const rows = {
  getReminderSchedule: ['finance'],
  setReminderSchedule: ['finance', () => ({ isOn: false, days: [1, 7] })],
  listDebtors: ['finance'],
  setReminderHold: ['finance', ({ clientId }) => ({ clientId, isExempt: true })],
};
