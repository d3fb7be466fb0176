import { useEffect, useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import { hasEnded } from '#shared/batches/batch';
import { getBatch } from '#shared/batches/contracts';
import { issueMonth, reviewMonth } from '#shared/invoices/contracts';
import { monthName } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { counted, formatCount } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { refreshTopics, useRead } from '../../lib/queries';
import { Button, buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { Stat, StatGrid } from '../../ui/stat';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { ProfileDialog } from '../../widgets/billing-profile/profile-dialog';
import { FormDialog } from '../../widgets/form/form';
import { useForm } from '../../widgets/form/use-form';
import { formatTotals, reviewColumns } from './review-columns';

type Review = z.output<typeof reviewMonth.output>;

const addressSchema = z.object({ ...listAddress(25), batch: z.string().catch('') });

function Summary({ review }: { review: Review }) {
  const { ready, noted, blocked, issued } = review.counts;
  const rates = (
    <>
      For lack of a profile, a tax number or an{' '}
      <Link to={`${paths.statements}?tab=prices`} className="text-accent underline">
        exchange rate
      </Link>
    </>
  );
  return (
    <>
      {!review.isOrganisationSet && (
        <Notice
          tone="warn"
          action={
            <Link to={paths.billingSettings} className={buttonClass()}>
              Open Settings
            </Link>
          }
        >
          An invoice needs your legal name and address.
        </Notice>
      )}
      <StatGrid>
        <Stat label="Ready" note={formatTotals(review.readyTotals)}>
          {formatCount(ready)}
        </Stat>
        <Stat label="Worth a Look" tone={noted > 0 ? 'warn' : undefined} note="Of those ready">
          {formatCount(noted)}
        </Stat>
        <Stat label="Held Back" tone={blocked > 0 ? 'bad' : undefined} note={blocked > 0 && rates}>
          {formatCount(blocked)}
        </Stat>
        <Stat label="Issued" note={formatTotals(review.issuedTotals)}>
          {formatCount(issued)}
        </Stat>
      </StatGrid>
    </>
  );
}

interface IssueProps {
  month: string;
  review: Review;
  onStarted(batchId: string): void;
  onClose(): void;
}

function IssueDialog({ month, review, onStarted, onClose }: IssueProps) {
  const { ready, blocked } = review.counts;
  const form = useForm(issueMonth, {
    toInput: (_values: object, requestId) => ({ month, requestId, digest: review.digest }),
    ignoresEnter: true,
    onDone: ({ batchId }) => {
      onStarted(batchId);
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title={`Issue ${counted(ready, 'invoice')} for ${monthName(month)}?`}
      description={`The total is ${formatTotals(review.readyTotals)} with tax. Once issued, only a credit note corrects one. Nothing is e-mailed yet.`}
      submitLabel="Issue Invoices"
      onClose={onClose}
    >
      {blocked > 0 && (
        <Notice tone="warn">
          {counted(blocked, 'client')} will be held back, to be invoiced from this page later.
        </Notice>
      )}
    </FormDialog>
  );
}

/** The batch that this page started. The page rereads its figures when that ends. */
function useIssuing(batchId: string) {
  const { data: batch } = useRead(
    getBatch,
    { batchId },
    { enabled: batchId !== '', pollMs: (data) => (data && hasEnded(data) ? false : 1000) },
  );
  const isOver = batch !== undefined && hasEnded(batch);
  useEffect(() => {
    if (isOver) void refreshTopics(issueMonth.topics);
  }, [isOver, batchId]);
  return { batch, isIssuing: batchId !== '' && !isOver };
}

export function MonthReview({ month }: { month: string }) {
  const [{ search, page, pageSize, batch: batchId }, setAddress] = useAddressState(addressSchema);
  const [profileId, setProfileId] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const { batch, isIssuing } = useIssuing(batchId);
  const query = useRead(
    reviewMonth,
    { month, search, page, limit: pageSize },
    { keepPrevious: true },
  );
  const review = query.data;
  const actions = review && !isIssuing && (
    <>
      {review.counts.ready > 0 && (
        <Button
          variant="primary"
          disabled={!review.isOrganisationSet}
          onClick={() => setAsking(true)}
        >
          Issue {counted(review.counts.ready, 'Invoice')}
        </Button>
      )}
    </>
  );
  return (
    <>
      {review && <Summary review={review} />}
      <Card title={`Invoices for ${monthName(month)}`} actions={actions}>
        {batch && <BatchProgress batch={batch} />}
        <SearchBox
          value={search}
          onChange={(text) => setAddress({ search: text })}
          placeholder="Search clients..."
        />
        <PagedTable
          query={query}
          errorTitle="Failed to load the month"
          label="Clients to invoice"
          noun="clients"
          columns={reviewColumns(month, setProfileId)}
          rowKey={(row) => row.clientId}
          empty="No clients found"
          pageSize={pageSize}
          onPaging={setAddress}
        />
      </Card>
      {profileId && <ProfileDialog clientId={profileId} onClose={() => setProfileId(undefined)} />}
      {isAsking && review && (
        <IssueDialog
          month={month}
          review={review}
          onStarted={(id) => setAddress({ batch: id })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
