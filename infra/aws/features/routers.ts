import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addRouters(_scope: Construct, { api, background, settings }: Parts): void {
  api.mainFunction.lambda.addEnvironment('DNS_FILTERS', JSON.stringify(settings.dnsFilters));
  background.scheduleJob('router-config-sync', Duration.hours(1));
  background.startJobForNewAccounts('router-config-sync');
}
