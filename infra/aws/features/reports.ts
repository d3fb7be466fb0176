import type { Construct } from 'constructs';
import type { Parts } from './parts';

export function addReports(_scope: Construct, { settings, api }: Parts): void {
  // Not in the web app's public settings: anyone who has a published report's address can open it.
  api.mainFunction.lambda.addEnvironment('ANALYTICS_URL', settings.analyticsUrl ?? '');
}
