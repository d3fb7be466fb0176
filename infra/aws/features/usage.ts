import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addUsage(_scope: Construct, { settings, api, background }: Parts): void {
  // The API needs the pace for its estimate.
  for (const { lambda } of [background.jobsFunction, api.mainFunction]) {
    lambda.addEnvironment('USAGE_BATCH_SIZE', String(settings.usageBatchSize));
    if (settings.usageBatchesPerTick) {
      lambda.addEnvironment('USAGE_BATCHES_PER_TICK', String(settings.usageBatchesPerTick));
    }
  }
}
