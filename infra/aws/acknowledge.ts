import { Validations } from 'aws-cdk-lib';
import type { IConstruct } from 'constructs';

/** Accepts cdk-nag findings on a construct and its children: rule id to the reason. */
export function acknowledge(scope: IConstruct, reasons: Record<string, string>): void {
  for (const [id, reason] of Object.entries(reasons)) {
    Validations.of(scope).acknowledge({ id: `AwsSolutions-${id}`, reason });
  }
}

/** For the helper functions that CDK adds behind a custom resource. */
export const CDK_HELPER_FINDINGS = {
  IAM4: "CDK's own deployment helper uses the managed policy for writing logs",
  IAM5: "CDK's own deployment helper invokes any version of its handler",
  L1: 'CDK chooses the runtime of its own deployment helper',
};
