import { failure, type Finding } from '#shared/system/findings';
import { examineAccount, examineCaller } from './checks/account';
import type { Target } from './checks/aws-access';
import { report } from './checks/report';
import { UsageError } from './usage-error';

/** The domains that are reserved for examples, and so get no mail. */
const PLACEHOLDER = /[@.](example\.(com|net|org)|example|invalid|test|localhost)$/i;

async function examineTarget(target: Target): Promise<Finding[]> {
  const { firstAdminEmail } = target.settings;
  if (PLACEHOLDER.test(firstAdminEmail)) {
    const advice = 'Set `firstAdminEmail` to your own address: the only invitation goes there.';
    return [{ check: 'First admin', ...failure(`${firstAdminEmail} is a placeholder`, advice) }];
  }
  const caller = await examineCaller(target);
  return caller.level === 'failure' ? [caller] : [caller, ...(await examineAccount(target))];
}

/** Throws if the deployment would fail half-way, or leave a portal that nobody can use. */
export async function preflight(target: Target): Promise<void> {
  if (report(await examineTarget(target)) === 0) return;
  throw new UsageError('Nothing was deployed. Fix what failed above, or give --skip-preflight.');
}
