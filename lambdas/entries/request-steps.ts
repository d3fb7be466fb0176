import { lambdaHandler } from '../platform/handler';
import { runTask, taskSchema } from '../requests/step-runner';

export const handler = lambdaHandler((event: unknown, context) =>
  runTask(taskSchema.parse(event), Date.now() + context.getRemainingTimeInMillis()),
);
