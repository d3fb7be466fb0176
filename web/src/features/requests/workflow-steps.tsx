import clsx from 'clsx';
import { Circle, CircleCheck, CircleX, LoaderCircle } from 'lucide-react';
import { Link } from 'react-router-dom';
import type { Step } from '#shared/requests/contracts';
import { STEP_LABELS } from '#shared/requests/workflows';
import { MINUTE, SECOND } from '#shared/time/durations';
import { formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';

const LOOKS = {
  not_started: { label: 'Not started', Icon: Circle, colour: 'text-muted' },
  in_progress: { label: 'In progress', Icon: LoaderCircle, colour: 'text-accent' },
  completed: { label: 'Completed', Icon: CircleCheck, colour: 'text-good' },
  failed: { label: 'Failed', Icon: CircleX, colour: 'text-bad' },
};

export function formatDuration(ms: number): string {
  return ms < 2 * MINUTE ? `${(ms / SECOND).toFixed(1)} s` : `${Math.round(ms / MINUTE)} min`;
}

function DuplicateWarning({ warning }: { warning: NonNullable<Step['duplicationWarning']> }) {
  const { nickname, duplicateCount, duplicateServiceLines } = warning;
  return (
    <Notice tone="warn" title="Duplicate nickname">
      {duplicateCount === 1 ? '1 other line is' : `${duplicateCount} other lines are`} also named “
      {nickname}”:
      <span className="flex flex-wrap gap-x-3">
        {duplicateServiceLines.map((number) => (
          <Link
            key={number}
            to={paths.line(number)}
            className="font-mono text-xs leading-6 text-accent underline"
          >
            {number}
          </Link>
        ))}
      </span>
    </Notice>
  );
}

function StepRow({ step, number }: { step: Step; number: number }) {
  const { status, startedAt, completedAt, error, note, duplicationWarning } = step;
  const { label, Icon, colour } = LOOKS[status];
  const isRunning = status === 'in_progress';
  return (
    <li className="flex gap-3 py-3 last:pb-0">
      <Icon
        aria-hidden
        className={clsx('mt-0.5 size-4 shrink-0', colour, isRunning && 'animate-spin')}
      />
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1 wrap-anywhere">
        <div className="flex flex-wrap items-baseline justify-between gap-x-3">
          <h3 className={clsx('font-medium', status === 'not_started' && 'text-muted')}>
            {number}. {STEP_LABELS[step.name]}
          </h3>
          <p className={clsx('text-xs font-medium', colour)}>{label}</p>
        </div>
        {startedAt && (
          <p className="text-xs text-muted">
            {formatDateTime(startedAt)}
            {completedAt && ` · ${formatDuration(Date.parse(completedAt) - Date.parse(startedAt))}`}
            {note && ` · ${note}`}
          </p>
        )}
        {error && (
          <p className={clsx('text-xs', isRunning ? 'text-warn' : 'text-bad')}>
            {isRunning ? `Will try again: ${error}` : error}
          </p>
        )}
        {duplicationWarning && <DuplicateWarning warning={duplicationWarning} />}
      </div>
    </li>
  );
}

export function WorkflowSteps({ steps }: { steps: Step[] }) {
  const done = steps.filter((step) => step.status === 'completed').length;
  const percent = Math.round((100 * done) / steps.length);
  const progress = (
    <p role="status" className="text-muted">{`${done} of ${steps.length} steps · ${percent}%`}</p>
  );
  return (
    <Card title="Steps" actions={progress}>
      <ProgressBar label="Workflow progress" done={done} total={steps.length} />
      <ol className="-mt-2 divide-y">
        {steps.map((step, position) => (
          <StepRow key={step.name} step={step} number={position + 1} />
        ))}
      </ol>
    </Card>
  );
}
