import { Stack } from 'aws-cdk-lib';
import { Alarm, ComparisonOperator, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import type { AlarmRule } from './alarm-rules';

export class Alarms extends Construct {
  /** Not encrypted: CloudWatch cannot publish to a topic under AWS's own key. */
  readonly topic = new Topic(this, 'Topic', { enforceSSL: true });
  readonly all: Alarm[];

  constructor(scope: Construct, id: string, rules: AlarmRule[], email: string | undefined) {
    super(scope, id);
    // The policy that enforces TLS replaces the default one, which is what lets alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        sid: 'AllowAlarms',
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    if (email) this.topic.addSubscription(new EmailSubscription(email));
    this.all = rules.map((rule) => this.add(rule));
  }

  private add(rule: AlarmRule): Alarm {
    const alarm = new Alarm(this, rule.name, {
      alarmName: `${Stack.of(this).stackName}-${rule.name}`,
      alarmDescription: rule.impact,
      metric: rule.metric,
      threshold: rule.threshold,
      evaluationPeriods: rule.periods ?? 1,
      comparisonOperator: rule.below
        ? ComparisonOperator.LESS_THAN_THRESHOLD
        : ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: rule.alarmsWhenSilent
        ? TreatMissingData.BREACHING
        : TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }
}
