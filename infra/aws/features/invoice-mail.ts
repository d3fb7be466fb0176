import { Duration, Stack } from 'aws-cdk-lib';
import { Rule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { CfnConfigurationSetEventDestination, ConfigurationSet } from 'aws-cdk-lib/aws-ses';
import type { Construct } from 'constructs';
import { allowSendingMail } from '../mail';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

/** SES's name for each event, and EventBridge's. */
const EVENTS = {
  send: 'Email Sent',
  delivery: 'Email Delivered',
  bounce: 'Email Bounced',
  complaint: 'Email Complaint Received',
  reject: 'Email Rejected',
};

/** Jobs send invoices and reminders, and SES reports what became of each. */
export function addInvoiceMail(scope: Construct, parts: Parts): void {
  const { jobsFunction } = parts.background;
  allowSendingMail(jobsFunction, parts);
  if (!parts.settings.sesSender) return;

  const { configurationSetName } = new ConfigurationSet(scope, 'BillingMail');
  jobsFunction.lambda.addEnvironment('MAIL_CONFIGURATION_SET', configurationSetName);
  // SES publishes to no other bus than the account's default one.
  const bus = { service: 'events', resource: 'event-bus', resourceName: 'default' };
  new CfnConfigurationSetEventDestination(scope, 'BillingMailEvents', {
    configurationSetName,
    eventDestination: {
      enabled: true,
      matchingEventTypes: Object.keys(EVENTS),
      eventBridgeDestination: { eventBusArn: Stack.of(scope).formatArn(bus) },
    },
  });

  const recorder = new PortalFunction(scope, 'mail-events', {
    backbone: parts.backbone,
    needs: ['main-table', 'bus'],
    timeout: Duration.seconds(30),
  });
  new Rule(scope, 'BillingMailRule', {
    eventPattern: {
      source: ['aws.ses'],
      detailType: Object.values(EVENTS),
      detail: { mail: { tags: { 'ses:configuration-set': [configurationSetName] } } },
    },
    targets: [new LambdaFunction(recorder.lambda)],
  });
}
