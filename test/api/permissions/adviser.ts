export const rows = {
  listAdvice: ['finance'],
  refreshAdvice: ['finance'],
  listAppliedAdvice: ['finance'],
};
