import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addCatalog(_scope: Construct, { background }: Parts): void {
  background.scheduleJob('product-sync', Duration.hours(1));
  background.startJobForNewAccounts('product-sync');
  background.scheduleJob('removal-clean-up', Duration.minutes(5));
  // A batch starts its own job. This picks up one that a failed job left waiting.
  background.scheduleJob('kit-adoption', Duration.minutes(15));
}
