import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { ApiError } from '#shared/api/errors';
import { isSameDevice } from '#shared/fleet/ids';
import { getRouterSettings, type RouterWithSettings } from '#shared/routers/contracts';
import { getLatestTelemetry } from '#shared/telemetry/contracts';
import { SECOND } from '#shared/time/durations';
import { callApi, isNotFound } from '../../lib/api';
import { lineName, routerName } from '../../lib/format';
import { leavePage } from '../../lib/leave-guard';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useGoBack } from '../../lib/use-go-back';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { FilterButtons } from '../../ui/filter-buttons';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { EmptyState, Loading } from '../../ui/query-state';
import { AssignDialog } from './assign-dialog';
import { CreateDialog } from './create-dialog';
import { SettingsForm } from './settings-form';
import { useUnsavedEdits } from './use-unsaved-edits';

const MAX_RETRIES = 3;

/** A broken link or a failure upstream, which another try may not meet. */
function isPassing(error: Error): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

function LoadFailure({
  error,
  onBack,
  onRetry,
}: {
  error: Error;
  onBack(): void;
  onRetry(): void;
}) {
  const back = <Button onClick={onBack}>Go Back</Button>;
  if (isNotFound(error)) {
    return (
      <Card>
        <EmptyState title="Router Not Found">
          <p>
            This router may not exist in the system or you may not have permission to access it.
          </p>
          <div className="mt-2 text-ink">{back}</div>
        </EmptyState>
      </Card>
    );
  }
  const actions = (
    <div className="flex gap-2">
      {back}
      <Button onClick={onRetry}>Retry</Button>
    </div>
  );
  return (
    <Notice tone="bad" title="Configuration Error" action={actions}>
      <p>Unable to load required router configuration. Please try again.</p>
      <p>{error.message}</p>
    </Notice>
  );
}

function RouterSettings({
  router,
  onReplaced,
  onEdited,
}: {
  router: RouterWithSettings;
  onReplaced(): void;
  onEdited(hasEdits: boolean): void;
}) {
  const [dialog, setDialog] = useState<'create' | 'assign' | null>(null);
  const dialogProps = {
    target: { ...router, routerIds: router.siteRouterIds },
    onDone: onReplaced,
    onClose: () => setDialog(null),
  };
  return (
    <>
      {router.config ? (
        <SettingsForm
          routerId={router.routerId}
          initial={router.config}
          onReplace={() => setDialog('assign')}
          onEdited={onEdited}
        />
      ) : (
        <Card>
          <EmptyState title="This router doesn't have a configuration assigned">
            <p>Its WiFi was set up on site. A configuration will replace those settings.</p>
            <div className="mt-2 flex flex-wrap justify-center gap-2 text-ink">
              <Button variant="primary" onClick={() => setDialog('create')}>
                Create New Router Config
              </Button>
              <Button onClick={() => setDialog('assign')}>Assign Router Config</Button>
            </div>
          </EmptyState>
        </Card>
      )}
      {dialog === 'create' && <CreateDialog {...dialogProps} />}
      {dialog === 'assign' && <AssignDialog {...dialogProps} />}
    </>
  );
}

export function SettingsPage() {
  const { routerId = '' } = useParams();
  const navigate = useNavigate();
  const [loads, setLoads] = useState(0);
  // Never cached and never refetched: the form starts from what Starlink holds as it opens.
  const { data: router, error } = useQuery({
    queryKey: [getRouterSettings.id, routerId, loads],
    queryFn: () => callApi(getRouterSettings, { routerId }),
    gcTime: 0,
    staleTime: Infinity,
    retry: (failures, cause) => failures < MAX_RETRIES && isPassing(cause),
    retryDelay: (failures) => (failures + 1) * SECOND,
  });
  const { setHasEdits, discardDialog } = useUnsavedEdits();
  const { data: latest } = useRead(
    getLatestTelemetry,
    { serviceLineNumber: router?.serviceLineNumber ?? '' },
    { enabled: router !== undefined && router.terminalRouterIds.length > 1 },
  );
  const isRepeater = (id: string) =>
    latest?.routers.find((each) => isSameDevice(each.routerId, id))?.reading?.isRepeater;
  const reload = () => setLoads(loads + 1);
  const goBack = useGoBack(router ? paths.line(router.serviceLineNumber) : paths.home);
  const switchTo = (id: string) => {
    if (id !== router?.routerId)
      leavePage(() => void navigate(paths.routerConfig(id), { replace: true }));
  };

  return (
    <div className="mx-auto w-full max-w-3xl">
      <Page
        title="Router Configuration"
        back={{ onClick: () => leavePage(goBack), label: 'Back' }}
        description={
          router && (
            <span className="flex flex-wrap items-center gap-x-2">
              {lineName({ nickname: router.lineNickname })}
              <CopyId id={router.routerId} />
            </span>
          )
        }
        actions={
          router &&
          router.terminalRouterIds.length > 1 && (
            <FilterButtons
              label="Router Selection"
              options={router.terminalRouterIds.map((id) => ({
                value: id,
                label: routerName(id, isRepeater(id)),
              }))}
              value={router.routerId}
              onChange={switchTo}
            />
          )
        }
      >
        {router && (
          <RouterSettings
            key={`${router.routerId} ${loads}`}
            router={router}
            onReplaced={reload}
            onEdited={setHasEdits}
          />
        )}
        {!router && error && <LoadFailure error={error} onBack={goBack} onRetry={reload} />}
        {!router && !error && <Loading text="Loading Configuration..." />}
        {discardDialog}
      </Page>
    </div>
  );
}
