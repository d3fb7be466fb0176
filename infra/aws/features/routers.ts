import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addRouters(_scope: Construct, { api, settings }: Parts): void {
  api.mainFunction.lambda.addEnvironment('DNS_FILTERS', JSON.stringify(settings.dnsFilters));
}
