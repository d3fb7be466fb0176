import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { alarmRules } from '../monitoring/alarm-rules';
import { Alarms } from '../monitoring/alarms';
import { addDashboard } from '../monitoring/dashboard';
import { watchedIn } from '../monitoring/watched';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

export function addMonitoring(parent: Construct, parts: Parts): void {
  const { backbone, background, hosting, settings } = parts;
  const scope = new Construct(parent, 'Monitoring');
  const health = new PortalFunction(scope, 'health', {
    backbone,
    needs: ['main-table', 'telemetry-table:read'],
    timeout: Duration.seconds(30),
    environment: { FLEET_SIZE: String(settings.fleetSize) },
  });
  health.lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
  background.schedule('health', Duration.minutes(1), health);

  const watched = watchedIn(Stack.of(scope), parts);
  const alarms = new Alarms(scope, 'Alarms', alarmRules(watched), settings.alarmEmail);
  // Created last, so that a first deployment's schedules have had time to send some data.
  alarms.node.addDependency(background, hosting);
  const url = addDashboard(scope, watched, alarms.all);
  new CfnOutput(parent, 'DashboardUrl', { value: url });
  new CfnOutput(parent, 'AlarmTopicArn', { value: alarms.topic.topicArn });
}
