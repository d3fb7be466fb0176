import { messageOf } from '#shared/api/errors';
import { examine, failure, ok, warning, type Finding, type Verdict } from '#shared/system/findings';
import { MINUTE } from '#shared/time/durations';
import { listAccounts } from '../accounts/account-store';
import { lastCheckAt } from '../health/health-check';
import { usersWhere } from '../users/client-users';
import { signInOf } from '../users/user-pool';
import { examineStarlink } from './starlink-doctor';

const LONGEST_QUIET = 10 * MINUTE;

async function judgeAdmins(): Promise<Verdict> {
  const admins = await usersWhere(({ role, enabled }) => enabled && role === 'admin');
  const signIns = await Promise.all(admins.map(({ userId }) => signInOf(userId)));
  if (signIns.some(({ state }) => state === 'active')) return ok('An admin has chosen a password');
  if (signIns.some(({ state }) => state === 'invited')) {
    return warning(
      'No admin has used their invitation yet',
      'Look in the spam folder. docs/sign-in.md says how to send another.',
    );
  }
  return failure('No admin can sign in', 'Set firstAdminEmail to another address, and deploy.');
}

async function judgeSchedules(): Promise<Verdict> {
  const at = await lastCheckAt();
  const advice = 'Check that the schedules in EventBridge Scheduler are enabled.';
  if (!at) return warning('The health check has not run yet', `Wait a few minutes. ${advice}`);
  const detail = `The health check last ran at ${at}`;
  return Date.now() - Date.parse(at) > LONGEST_QUIET ? failure(detail, advice) : ok(detail);
}

const unreadable = (error: unknown) => failure(messageOf(error), "Read the doctor function's log.");

export async function examinePortal(): Promise<Finding[]> {
  const accounts = await listAccounts();
  const findings = await Promise.all([
    examine('Admin', judgeAdmins, unreadable),
    examine('Schedules', judgeSchedules, unreadable),
    ...accounts.map(({ accountNumber }) => examineStarlink(accountNumber)),
  ]);
  if (accounts.length > 0) return findings.flat();
  const advice = 'Sign in as an admin, enter the Starlink credentials, and run this again.';
  return [...findings.flat(), { check: 'Starlink', ...warning('No account is connected', advice) }];
}
