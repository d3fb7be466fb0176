import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addCatalog(_scope: Construct, { background }: Parts): void {
  background.scheduleJob('product-sync', Duration.hours(1));
  background.startJobForNewAccounts('product-sync');
}
