import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { USAGE_JOB, USAGE_TICK_MINUTES } from '#shared/usage/schedule';
import type { Parts } from './parts';

export function addUsage(_scope: Construct, { settings, api, background }: Parts): void {
  background.scheduleJob(USAGE_JOB, Duration.minutes(USAGE_TICK_MINUTES));
  background.startJobForNewAccounts(USAGE_JOB);

  // The API needs the pace for its estimate.
  for (const { lambda } of [background.jobsFunction, api.mainFunction]) {
    lambda.addEnvironment('USAGE_BATCH_SIZE', String(settings.usageBatchSize));
    if (settings.usageBatchesPerTick) {
      lambda.addEnvironment('USAGE_BATCHES_PER_TICK', String(settings.usageBatchesPerTick));
    }
  }
}
