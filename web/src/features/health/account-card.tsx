import { formatDistanceStrict } from 'date-fns';
import { CircleAlert, CircleCheck } from 'lucide-react';
import type { AccountHealth } from '#shared/health/contracts';
import { gaugeNameSchema, GAUGES, isOverLimit, type GaugeName } from '#shared/health/gauges';
import { READ_FAILURE_TITLES, type ReadFailure } from '#shared/health/read-failure';
import { isOpen, type Job } from '#shared/jobs/job';
import { SECOND } from '#shared/time/durations';
import { formatAgo, formatCount, formatDateTime } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { Facts, Stat, StatGrid } from '../../ui/stat';

function formatGauge(name: GaugeName, value: number | null): string {
  if (value === null) return 'Nothing to measure';
  return GAUGES[name].unit === 'Percent' ? `${value}%` : formatDistanceStrict(0, value * SECOND);
}

function jobName({ kind }: Job): string {
  return kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll('-', ' ');
}

function JobState({ job, readFailure }: { job: Job; readFailure: ReadFailure | null }) {
  // A run with nothing to ask of Starlink ends well even then, which must not look like health.
  const ending = readFailure ? (
    <Badge tone="neutral">Ran</Badge>
  ) : (
    <Badge tone="good">Succeeded</Badge>
  );
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      {job.status === 'failed' && <Badge tone="bad">Failed</Badge>}
      {job.status === 'succeeded' && ending}
      {isOpen(job) && <Badge tone="info">{job.status === 'queued' ? 'Waiting' : 'Running'}</Badge>}
      <span className="text-muted">
        {formatAgo((isOpen(job) ? null : job.finishedAt) ?? job.requestedAt)}
      </span>
      {job.error}
    </span>
  );
}

function RoundProgress({ number, done, total }: NonNullable<AccountHealth['usageRound']>) {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-muted">
        Usage round {number}: {formatCount(done)} of {formatCount(total)} lines
      </p>
      <ProgressBar label="Usage round" done={done} total={total} />
    </div>
  );
}

export function AccountCard({ account }: { account: AccountHealth }) {
  const { accountNumber, name, gauges, readFailure, usageRound, jobs } = account;
  const problems = gaugeNameSchema.options.filter((gauge) => isOverLimit(gauge, gauges[gauge]));
  const isHealthy =
    !readFailure && problems.length === 0 && !jobs.some((job) => job.status === 'failed');
  return (
    <Card
      title={name ?? 'Starlink account'}
      description={<CopyId id={accountNumber} />}
      actions={
        <Badge tone={isHealthy ? 'good' : 'bad'} icon={isHealthy ? CircleCheck : CircleAlert}>
          {isHealthy ? 'Healthy' : 'Needs attention'}
        </Badge>
      }
    >
      {readFailure && (
        <Notice tone="bad" title={READ_FAILURE_TITLES[readFailure.kind]}>
          Since {formatDateTime(readFailure.since)}. Last error: {readFailure.lastError}
        </Notice>
      )}
      {problems.map((gauge) => (
        <Notice
          key={gauge}
          tone="bad"
          title={`${GAUGES[gauge].label}: ${formatGauge(gauge, gauges[gauge])}`}
        >
          {GAUGES[gauge].impact}
        </Notice>
      ))}
      <StatGrid>
        {gaugeNameSchema.options.map((gauge) => (
          <Stat
            key={gauge}
            label={GAUGES[gauge].label}
            tone={problems.includes(gauge) ? 'bad' : undefined}
            note={`Alarm at ${formatGauge(gauge, GAUGES[gauge].limit)}`}
          >
            {formatGauge(gauge, gauges[gauge])}
          </Stat>
        ))}
      </StatGrid>
      {usageRound && <RoundProgress {...usageRound} />}
      <h3 className="font-medium">Background jobs</h3>
      <Facts
        facts={jobs.map((job) => [
          jobName(job),
          <JobState key={job.kind} job={job} readFailure={readFailure} />,
        ])}
      />
    </Card>
  );
}
