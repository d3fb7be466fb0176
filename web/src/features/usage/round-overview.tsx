import type { UsageProgress } from '#shared/usage/contracts';
import { formatCount, formatDateTime } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { Facts, Stat, StatGrid } from '../../ui/stat';

function successTone(percent: number) {
  if (percent >= 90) return 'good';
  return percent >= 75 ? 'warn' : 'bad';
}

export function RoundStats({ progress: { round, total, counts } }: { progress: UsageProgress }) {
  const tried = counts.synced + counts.failed;
  // Rounded down, so that one failure among thousands does not read 100%.
  const success = tried > 0 ? Math.floor((1000 * counts.synced) / tried) / 10 : null;
  return (
    <StatGrid>
      <Stat label="Total Service Lines" note={round ? `Round ${round.number}` : 'No round yet'}>
        {formatCount(total)}
      </Stat>
      <Stat label="Pending" note={`${formatCount(counts.processing)} being fetched now`}>
        {formatCount(counts.pending + counts.processing)}
      </Stat>
      <Stat label="Synced" note="In this round">
        {formatCount(counts.synced)}
      </Stat>
      <Stat
        label="Success Rate"
        note={`${formatCount(counts.failed)} failed`}
        tone={success === null ? undefined : successTone(success)}
      >
        {success === null ? 'N/A' : `${success}%`}
      </Stat>
    </StatGrid>
  );
}

function RoundState({ progress: { round, counts } }: { progress: UsageProgress }) {
  if (!round) return <Badge>Not started</Badge>;
  if (round.status === 'active' && counts.pending + counts.processing > 0) {
    return <Badge tone="info">In progress</Badge>;
  }
  if (counts.failed > 0) return <Badge tone="warn">Completed with failures</Badge>;
  return <Badge tone="good">Completed successfully</Badge>;
}

export function RoundOverview({ progress }: { progress: UsageProgress }) {
  const { round, total, counts, problem } = progress;
  const done = counts.synced + counts.failed;
  const percent = total > 0 ? Math.floor((100 * done) / total) : 0;
  return (
    <Card title="Round Progress Overview" actions={<RoundState progress={progress} />}>
      {problem && (
        <Notice tone="bad" title="The last attempt failed, and is repeated every 5 minutes">
          {problem}
        </Notice>
      )}
      <div className="flex flex-col gap-1.5">
        <p>{`${formatCount(done)} of ${formatCount(total)} lines processed (${percent}%)`}</p>
        <ProgressBar label="Round progress" done={done} total={total} />
      </div>
      {round && (
        <Facts
          facts={[
            ['Started', formatDateTime(round.startedAt)],
            ['Completed', round.completedAt ? formatDateTime(round.completedAt) : 'Not yet'],
          ]}
        />
      )}
    </Card>
  );
}
