import { Link } from 'react-router-dom';
import { getLine, type LineDetail } from '#shared/fleet/contracts';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { refreshLineUsage } from '#shared/usage/contracts';
import { isNotFound } from '../../lib/api';
import { lineName } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand } from '../../lib/queries';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { Facts } from '../../ui/stat';
import { Form, SubmitButton } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

/** Loose, as real numbers also come as `SL-DF-…` and `AST-…`. */
const LINE_NUMBER = /^(SL|AST)(-[A-Z0-9]+){3,}$/;

function problemWith(serviceLineNumber: string): string | undefined {
  if (!serviceLineNumber) return 'Service line number is required';
  if (LINE_NUMBER.test(serviceLineNumber)) return undefined;
  return 'Service line number must be in format SL-XXXXXX-XXXXX-XX';
}

function SyncDialog({ line, onClose }: { line: LineDetail; onClose(): void }) {
  const { serviceLineNumber } = line;
  const sync = useCommand(refreshLineUsage);
  if (sync.isSuccess) {
    return (
      <Dialog
        title="Sync Complete"
        description={`${lineName(line)} (${serviceLineNumber})`}
        onClose={onClose}
      >
        <ul className="list-disc space-y-1 pl-5">
          <li>The line's usage has been updated.</li>
          <li>Its billing cycles and daily usage are current.</li>
          <li>You can view them on its telemetry page.</li>
        </ul>
        <DialogActions>
          <Button onClick={onClose}>Done</Button>
          <Link to={paths.line(serviceLineNumber)} className={buttonClass('primary')}>
            View Usage
          </Link>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title="Sync this service line?"
      confirmLabel="Sync Now"
      busyLabel="Syncing..."
      busy={sync.isPending}
      onConfirm={() => sync.mutate({ serviceLineNumber })}
      onClose={onClose}
    >
      <Facts
        facts={[
          ['Service Line Number', <CopyId key="number" id={serviceLineNumber} />],
          ['Nickname', lineName(line)],
          ['Kit Serial', line.kitSerials.join(', ') || 'None'],
          ['Client', line.clientName ?? 'None'],
          ['Assignment Status', line.clientId ? 'Assigned' : 'Unassigned'],
        ]}
      />
      {sync.error && (
        <Notice tone="bad" title="Failed to sync service line data. Please try again.">
          {sync.error.message}
        </Notice>
      )}
    </ConfirmDialog>
  );
}

function LookupFailure({ error }: { error: Error }) {
  if (isNotFound(error)) {
    return (
      <Notice tone="bad" title="Service Line Not Found">
        The service line number could not be found. Please check the number and try again.
      </Notice>
    );
  }
  return <Notice tone="bad">{error.message}</Notice>;
}

export function SingleSync() {
  // Without topics, as a lookup changes nothing that would need refetching.
  const form = useForm(
    { ...getLine, topics: [] },
    {
      initial: { serviceLineNumber: '' },
      toInput: (values) => ({ serviceLineNumber: normaliseLineNumber(values.serviceLineNumber) }),
      check: (values) => ({
        serviceLineNumber: problemWith(normaliseLineNumber(values.serviceLineNumber)),
      }),
    },
  );
  const submit = (
    <SubmitButton form={form} className="justify-self-start">
      Sync Service Line
    </SubmitButton>
  );

  return (
    <Card
      title="Sync One Service Line"
      description="Fetches its current billing cycle and the 12 before it."
      className="max-w-xl"
    >
      <Form form={form} actions={submit} renderError={(error) => <LookupFailure error={error} />}>
        <TextInput
          form={form}
          name="serviceLineNumber"
          label="Service Line Number"
          placeholder="SL-XXXXXX-XXXXX-XX"
          autoComplete="off"
          maxLength={64}
          className="font-mono"
        />
      </Form>
      {form.result && <SyncDialog line={form.result} onClose={form.clearOutcome} />}
    </Card>
  );
}
