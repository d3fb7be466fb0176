import type { SQSEvent } from 'aws-lambda';
import { adviserJobs } from '../adviser/jobs';
import { askJobs } from '../asks/mail';
import { batchKinds } from '../batch-kinds/batch-kinds';
import { batchJobs } from '../batches/jobs';
import { kitJobs } from '../kit-batches/jobs';
import { catalogJobs } from '../catalog/jobs';
import { lookUpDevices } from '../lines/device-lookup';
import { syncFleet } from '../lines/fleet-sync';
import { runJob, type JobHandlers } from '../jobs/job-runner';
import { jobKeySchema } from '../jobs/job-store';
import { lambdaHandler } from '../platform/handler';
import { processQueueBatch } from '../platform/queue-batch';
import { poolJobs } from '../pools/jobs';
import { reconciliationJobs } from '../reconciliation/jobs';
import { reminderJobs } from '../reminders/jobs';
import { requestJobs } from '../requests/jobs';
import { routerJobs } from '../routers/jobs';
import { ruleJobs, watchAfterRound } from '../rules/jobs';
import { serviceReportJobs } from '../service-report/jobs';
import { statementJobs } from '../statements/jobs';
import { suspensionJobs } from '../suspension/jobs';
import { telemetryJobs } from '../telemetry/jobs';
import { terminalJobs } from '../terminals/jobs';
import { usageJobs } from '../usage/jobs';

const jobs: JobHandlers = {
  'fleet-sync': syncFleet,
  'device-lookup': lookUpDevices,
  ...telemetryJobs,
  ...routerJobs,
  ...usageJobs(watchAfterRound),
  ...ruleJobs,
  ...adviserJobs,
  ...askJobs,
  ...catalogJobs,
  ...poolJobs,
  ...reconciliationJobs,
  ...reminderJobs,
  ...requestJobs,
  ...suspensionJobs,
  ...terminalJobs,
  ...statementJobs,
  ...serviceReportJobs,
  ...kitJobs,
  ...batchJobs(batchKinds),
};

export const handler = lambdaHandler((event: SQSEvent, context) => {
  const deadline = Date.now() + context.getRemainingTimeInMillis();
  return processQueueBatch(event, (record) =>
    runJob(jobs, jobKeySchema.parse(JSON.parse(record.body)), deadline),
  );
});
