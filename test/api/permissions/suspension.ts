import { DEFAULT_RULES } from '#shared/suspension/rules';

/** The client has no case, so a caller who is let in gets a conflict. */
const onCase =
  (fields) =>
  ({ clientId }) => ({ clientId, caseId: 'ended-case', ...fields });

export const rows = {
  getSuspensionRules: ['finance'],
  setSuspensionRules: ['admin', () => DEFAULT_RULES],
  listSuspensions: ['finance'],
  recordWarning: ['finance', onCase({ warnedOn: '2026-01-05' })],
  approveSuspension: ['admin', onCase({ serviceLineNumbers: [] })],
  liftSuspension: ['admin', onCase({ promisedOn: '2099-01-05' })],
  listProtectedLines: ['finance'],
  getLineProtection: ['staff', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  protectLine: ['admin', ({ serviceLineNumber }) => ({ serviceLineNumber, reason: 'Clinic' })],
  listOwnSuspensions: ['signed-in'],
};
