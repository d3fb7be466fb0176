import { messageOf } from '#shared/api/errors';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { failure, warning, type Verdict } from '#shared/system/findings';
import type { Settings } from '../../aws/settings';

/** A stage, and the AWS profile to look at it with. */
export interface Target {
  settings: Settings;
  profile?: string;
}

export function clientConfig({ settings, profile }: Target) {
  return { ...AWS_TIMEOUTS, region: settings.region, profile };
}

/** A pipeline that may only assume CDK's roles must still be able to deploy. */
export function judgeAwsError(error: unknown): Verdict {
  const detail = messageOf(error);
  if (detail.includes('service control policy')) {
    return failure(detail, 'The account may be held to another region. Change `region`.');
  }
  if (error instanceof Error && /^(AccessDenied|AuthorizationError)/.test(error.name)) {
    return warning(`Not checked. ${detail}`, 'Allow this call, or look in the AWS console.');
  }
  return failure(detail, 'Check the connection and the credentials, and run this again.');
}
