import { cognito } from './cognito/service';
import { customResources } from './custom-resources';
import { doctor } from './doctor';
import { dynamodb } from './dynamodb/service';
import { eventBus } from './event-bus';
import { functions } from './functions';
import { hosting } from './hosting';
import { httpApi } from './http-api';
import { iam } from './iam';
import { mail } from './mail';
import { maps } from './maps/service';
import { places } from './places';
import { schedules } from './schedules';
import { secrets } from './secrets';
import type { ServiceDefinition } from './service';
import { sqs } from './sqs/service';
import { stepFunctions } from './step-functions/service';
import { arn, type Naming } from './template';
import { webSockets } from './web-sockets';

/** Created and started in this order, and stopped in reverse. */
export const SERVICES: ServiceDefinition[] = [
  iam,
  dynamodb,
  secrets,
  mail,
  cognito,
  maps,
  hosting,
  functions,
  eventBus,
  httpApi,
  webSockets,
  places,
  doctor,
  customResources,
  sqs,
  stepFunctions,
  schedules,
];

/** These have no effect locally. Any other type without a service stops the host from starting. */
const IGNORED_TYPES = [
  'AWS::CDK::Metadata',
  'AWS::CloudFormation::Stack',
  'AWS::CloudWatch::Alarm',
  'AWS::CloudWatch::Dashboard',
  'AWS::Logs::LogGroup',
  'AWS::SNS::Subscription',
  'AWS::SNS::Topic',
  'AWS::SNS::TopicPolicy',
];

const ignored: Naming = (id) => ({ Ref: id, Arn: arn('ignored', id) });

export const NAMINGS: Record<string, Naming> = Object.fromEntries([
  ...IGNORED_TYPES.map((type) => [type, ignored]),
  ...SERVICES.flatMap((service) => Object.entries(service.resources)),
]);
