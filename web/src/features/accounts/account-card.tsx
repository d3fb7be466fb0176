import { useState } from 'react';
import { toast } from 'sonner';
import { testAccount, type Account } from '#shared/accounts/contracts';
import { listLines } from '#shared/fleet/contracts';
import { isOpen, type Job } from '#shared/jobs/job';
import { formatAgo, formatCount, formatDateTime } from '../../lib/format';
import { refreshTopics, useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyId } from '../../ui/copy-id';
import { Dialog } from '../../ui/dialog';
import { STATUS_POLL_MS } from '../../widgets/lines/line-list';
import { Notice } from '../../ui/notice';
import { Facts } from '../../ui/stat';
import { CredentialsForm } from './credentials-form';

function LineCounts({ accountNumber }: { accountNumber: string }) {
  const { data, error } = useRead(
    listLines,
    { accountNumber, limit: 1 },
    { pollMs: STATUS_POLL_MS },
  );
  if (!data) return error ? 'Not available' : 'Loading...';
  return `${formatCount(data.counts.all)} (${formatCount(data.counts.online)} online)`;
}

function TestResult({ problem }: { problem: string | null }) {
  if (!problem) return <Notice tone="good">Starlink accepts these credentials.</Notice>;
  return (
    <Notice tone="bad" title="These credentials do not work">
      {problem}
    </Notice>
  );
}

export function AccountCard({ account, sync }: { account: Account; sync: Job | undefined }) {
  const { accountNumber, name, regionCode, suspensions, syncedAt, credentialsSavedAt } = account;
  const [isReplacing, setIsReplacing] = useState(false);
  const test = useCommand(testAccount, { failure: 'Error checking Starlink credentials' });
  const finishReplacing = () => {
    setIsReplacing(false);
    test.reset();
    toast.success('Credentials saved successfully');
    void refreshTopics(['accounts']);
  };
  return (
    <Card
      title={name ?? accountNumber}
      actions={sync && isOpen(sync) && <Badge tone="info">Syncing</Badge>}
    >
      <Facts
        facts={[
          ['Account Number', <CopyId id={accountNumber} />],
          ['Region', regionCode ?? 'Not reported'],
          ['Service Lines', <LineCounts accountNumber={accountNumber} />],
          ['Last Synced', syncedAt ? formatAgo(syncedAt) : 'Never'],
          ['Credentials Saved', formatDateTime(credentialsSavedAt)],
        ]}
      />
      {suspensions.length > 0 && (
        <Notice tone="bad" title="Suspended by Starlink">
          {suspensions.join(', ')}
        </Notice>
      )}
      {sync?.error && (
        <Notice tone="warn" title="The last sync failed">
          {sync.error}
        </Notice>
      )}
      {test.data && <TestResult problem={test.data.problem} />}
      {test.data?.productsProblem && (
        <Notice tone="warn" title="Starlink refuses the product list">
          {test.data.productsProblem}
        </Notice>
      )}
      <div className="mt-auto flex flex-wrap gap-2">
        <Button busy={test.isPending} onClick={() => test.mutate({ accountNumber })}>
          Test Credentials
        </Button>
        <Button onClick={() => setIsReplacing(true)}>Replace Credentials</Button>
      </div>
      {isReplacing && (
        <Dialog
          title="Replace Credentials"
          description={`The saved ones stay unless Starlink accepts these for ${accountNumber}.`}
          onClose={() => setIsReplacing(false)}
        >
          <CredentialsForm accountNumber={accountNumber} onSaved={finishReplacing} />
        </Dialog>
      )}
    </Card>
  );
}
