import { messageOf } from '#shared/api/errors';
import { failure, findingSchema, type Finding } from '#shared/system/findings';
import { examineAccount, examineCaller } from './checks/account';
import type { Target } from './checks/aws-access';
import { report } from './checks/report';
import { examineSite } from './checks/site';
import { describeStack, examineStack, invokeDoctor } from './checks/stack';
import { readSettings } from './settings-file';
import { UsageError } from './usage-error';

export interface DoctorOptions {
  settings: string;
  profile?: string;
  /** The port of a portal on this machine, to check in place of AWS. */
  local?: number;
}

/** The findings of the portal's own `doctor` function. */
async function examineInside(invoke: () => Promise<unknown>): Promise<Finding[]> {
  try {
    return findingSchema.array().parse(await invoke());
  } catch (error) {
    const advice = 'You need lambda:InvokeFunction on the doctor function. Its log may say more.';
    return [{ check: 'Admin, schedules and Starlink', ...failure(messageOf(error), advice) }];
  }
}

async function examineLocalHost(port: number): Promise<Finding[]> {
  const origin = `http://127.0.0.1:${port}`;
  await fetch(origin, { method: 'HEAD' }).catch(() => {
    throw new UsageError(`Nothing answers on ${origin}. Start the portal first.`);
  });
  const invoke = async () => (await fetch(`${origin}/_doctor`, { method: 'POST' })).json();
  return [...(await examineSite(origin)), ...(await examineInside(invoke))];
}

async function examineDeployment(target: Target): Promise<Finding[]> {
  const caller = await examineCaller(target);
  if (caller.level === 'failure') return [caller];
  const stack = await describeStack(target);
  const groups = await Promise.all([
    examineAccount(target),
    examineStack(target, stack),
    examineSite(stack.PortalUrl),
    examineInside(() => invokeDoctor(target, stack.DoctorFunctionName)),
  ]);
  return [caller, ...groups.flat()];
}

/** Checks what it can of the first-deployment checklist without changing or buying anything. */
export async function doctor({ settings, profile, local }: DoctorOptions): Promise<void> {
  const findings = await (local === undefined
    ? examineDeployment({ settings: readSettings(settings), profile })
    : examineLocalHost(local));
  const failures = report(findings);
  console.log(
    "\nNot checked: Starlink's Edit permissions, and what else the checklist in docs/deployment.md leaves to you.",
  );
  if (failures > 0) throw new UsageError(`${failures} of ${findings.length} checks failed.`);
}
