import { useState } from 'react';
import { useParams } from 'react-router-dom';
import { sortBy } from '#shared/api/lists';
import { getRollout, stageSchema, stopRollout } from '#shared/rollouts/contracts';
import type { Rollout, SiteProgress, Stage } from '#shared/rollouts/contracts';
import { SECOND } from '#shared/time/durations';
import { counted, formatUtcDate } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Badge, type Tone } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DataTable } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { Page } from '../../ui/page';
import { ProgressBar } from '../../ui/progress-bar';
import { QueryState } from '../../ui/query-state';
import { RowLink } from '../../ui/row-link';

const STAGES: Record<Stage, { label: string; tone: Tone }> = {
  failed: { label: 'Failed', tone: 'bad' },
  not_online: { label: 'Not online', tone: 'warn' },
  activating: { label: 'Activating', tone: 'neutral' },
  queued: { label: 'Queued', tone: 'neutral' },
  scheduled: { label: 'Scheduled', tone: 'neutral' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  online: { label: 'Online', tone: 'good' },
};

/** Leads to where the site can be helped on: its line once it is open, and its request until then. */
function siteLink({ name, stage, requestId, serviceLineNumber }: SiteProgress) {
  if (serviceLineNumber && (stage === 'online' || stage === 'not_online')) {
    return <RowLink to={paths.line(serviceLineNumber)} name={name} id={serviceLineNumber} />;
  }
  if (!requestId) return name;
  const workflow = `${paths.automatedActivations}/workflow/${encodeURIComponent(requestId)}`;
  return <RowLink to={workflow} name={name} />;
}

function CallOffButton({ rolloutId, waiting }: { rolloutId: string; waiting: number }) {
  const [isOpen, setIsOpen] = useState(false);
  const stop = useCommand(stopRollout, { success: 'Calling off the sites that have not begun' });
  if (!useCanCall(stopRollout) || waiting === 0) return null;
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>Call Off the Rest</Button>
      {isOpen && (
        <ConfirmDialog
          title="Call Off the Rest"
          description={`This cancels ${counted(waiting, 'waiting site')}. Sites that have begun go on.`}
          confirmLabel="Call Off"
          isDangerous
          busy={stop.isPending}
          error={stop.error}
          onConfirm={() => stop.mutate({ rolloutId }, { onSuccess: () => setIsOpen(false) })}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}

function Progress({ rolloutId, goLiveDate, sites }: Rollout & { sites: SiteProgress[] }) {
  const holdUpOf = ({ stage, holdUp }: SiteProgress) =>
    stage === 'scheduled' && goLiveDate ? `Goes live on ${formatUtcDate(goLiveDate)}` : holdUp;
  const count = (stage: Stage) => sites.filter((site) => site.stage === stage).length;
  const rest = stageSchema.options
    .filter((stage) => stage !== 'online' && count(stage) > 0)
    .map((stage) => `${count(stage)} ${STAGES[stage].label.toLowerCase()}`);
  return (
    <Card
      title={`${count('online')} of ${sites.length} online`}
      description={rest.join(', ')}
      actions={
        <CallOffButton rolloutId={rolloutId} waiting={count('queued') + count('scheduled')} />
      }
    >
      <ProgressBar label="Sites online" done={count('online')} total={sites.length} />
      <DataTable
        label="Sites"
        empty="No sites"
        rows={sortBy(sites, (site) => stageSchema.options.indexOf(site.stage))}
        rowKey={(site) => site.kitId}
        columns={[
          { header: 'Site', cell: siteLink },
          { header: 'Kit', cell: (site) => site.kitId },
          {
            header: 'Stage',
            cell: ({ stage }) => <Badge tone={STAGES[stage].tone}>{STAGES[stage].label}</Badge>,
          },
          { header: 'Held up by', cell: holdUpOf },
        ]}
      />
    </Card>
  );
}

export function RolloutPage() {
  const { rolloutId = '' } = useParams();
  const query = useRead(getRollout, { rolloutId }, { pollMs: 15 * SECOND });
  return (
    <Page
      title={query.data?.name ?? 'Rollout'}
      back={{ to: paths.rollouts, label: 'Back to Rollouts' }}
    >
      <QueryState query={query} errorTitle="Failed to load the rollout">
        {(rollout) => <Progress {...rollout} />}
      </QueryState>
    </Page>
  );
}
