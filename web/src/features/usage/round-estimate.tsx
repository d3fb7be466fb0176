import { format } from 'date-fns';
import type { UsageProgress, UsageRound } from '#shared/usage/contracts';
import { counted, formatCount } from '../../lib/format';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { Facts } from '../../ui/stat';

const MINUTES_A_DAY = 1440;

function formatRemaining(minutes: number): string {
  if (minutes < 60) return `${Math.max(0, minutes)}m`;
  const roughly =
    minutes < MINUTES_A_DAY
      ? counted(Math.round(minutes / 60), 'hour')
      : counted(Math.round(minutes / MINUTES_A_DAY), 'day');
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m (about ${roughly})`;
}

function Estimate({ round }: { round: UsageRound }) {
  const { linesPerHour, minutesRemaining, estimatedCompletionAt } = round;
  if (linesPerHour === null || minutesRemaining === null || estimatedCompletionAt === null) {
    return (
      <p className="text-muted">{`Round ${round.number} gets an estimate after its first batch.`}</p>
    );
  }
  const perMinute = Math.round(linesPerHour / 6) / 10;
  return (
    <>
      {minutesRemaining < 0 && (
        <Notice tone="warn">
          Estimated completion time has passed. Processing may be slower than expected.
        </Notice>
      )}
      <Facts
        facts={[
          ['Round', round.number],
          [
            'Processing rate',
            `${formatCount(linesPerHour)} lines per hour, ${formatCount(perMinute)} per minute`,
          ],
          ['Time remaining', formatRemaining(minutesRemaining)],
          ['Estimated completion', format(estimatedCompletionAt, 'HH:mm')],
        ]}
      />
    </>
  );
}

export function RoundEstimate({ progress: { round, batchSize } }: { progress: UsageProgress }) {
  return (
    <Card title="Batch-Based ETC" description={`${counted(batchSize, 'line')} a batch`}>
      {round?.status === 'active' ? (
        <Estimate round={round} />
      ) : (
        <p className="text-muted">No active sync round - ETC unavailable</p>
      )}
    </Card>
  );
}
