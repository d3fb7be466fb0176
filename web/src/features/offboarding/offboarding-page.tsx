import { useNavigate, useParams } from 'react-router-dom';
import type * as z from 'zod';
import { offboardClient, reviewOffboarding } from '#shared/offboarding/contracts';
import { counted } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { DataTable } from '../../ui/data-table';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { LineLink } from '../../ui/row-link';
import { Form, SubmitButton } from '../../widgets/form/form';
import { RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

type Review = z.output<typeof reviewOffboarding.output>;
type Values = Pick<z.input<typeof offboardClient.input>, 'kits'>;

const CHOICES = [
  {
    value: 'leave',
    label: 'End the lines at their bill date',
    hint: 'The kits stay on them. Offboard again afterwards to recover or release those.',
  },
  {
    value: 'recover',
    label: 'End the lines now, and recover the kits',
    hint: 'The sites go offline at once. The kits stay on your account, marked as returned.',
  },
  {
    value: 'release',
    label: 'End the lines now, and release the kits',
    hint: 'The sites go offline at once. Each release is a request in Automated Unlocking.',
  },
];

function Decision({ clientId, review }: { clientId: string; review: Review }) {
  const navigate = useNavigate();
  const { reviewId, lines, users, clientName } = review;
  const form = useForm(offboardClient, {
    initial: {},
    toInput: (values: Values, requestId) => ({ ...values, clientId, reviewId, requestId }),
    ignoresEnter: true,
    onDone: ({ batchId }) => void navigate(`${paths.batches}/${batchId}`),
  });
  const active = lines.filter((line) => line.active).length;
  return (
    <Card
      title="Offboard"
      description={`This ends ${counted(active, 'line')} and removes the access of ${counted(users.length, 'user')}. Starlink refunds no days. The client and its invoices are kept.`}
    >
      <Form
        form={form}
        errorTitle="Failed to start offboarding"
        actions={
          <div>
            <SubmitButton form={form} variant="danger">{`Offboard ${clientName}`}</SubmitButton>
          </div>
        }
      >
        <RadioInput form={form} name="kits" label="Lines and kits" options={CHOICES} />
      </Form>
    </Card>
  );
}

function Affected({ review: { lines, users, openActivations } }: { review: Review }) {
  return (
    <>
      {openActivations.length > 0 && (
        <Notice tone="warn" title="Cancel this client's open activations first">
          {openActivations.join(', ')}
        </Notice>
      )}
      <Card title="Lines">
        <DataTable
          label="Lines"
          empty="No lines"
          rows={lines}
          rowKey={(line) => line.serviceLineNumber}
          columns={[
            { header: 'Line', cell: (line) => <LineLink line={line} showsNumber /> },
            { header: 'Service', cell: (line) => (line.active ? 'Will end' : 'Has ended') },
            {
              header: 'Kits',
              cell: ({ kits }) => kits.map((kit) => kit.kitSerial ?? kit.terminalId).join(', '),
            },
            { header: 'Note', cell: (line) => line.warning },
          ]}
        />
      </Card>
      <Card title="Users">
        <DataTable
          label="Users"
          empty="No users"
          rows={users}
          rowKey={(user) => user.userId}
          columns={[
            { header: 'User', cell: (user) => user.email },
            {
              header: 'Access',
              cell: (user) => (user.hasOtherClients ? 'Keeps other clients' : 'Will be disabled'),
            },
          ]}
        />
      </Card>
    </>
  );
}

export function OffboardingPage() {
  const { clientId = '' } = useParams();
  const query = useRead(reviewOffboarding, { clientId }, { staleMs: 0 });
  return (
    <Page
      title={`Offboard ${query.data?.clientName ?? 'Client'}`}
      back={{ to: paths.client(clientId), label: 'Back to Client' }}
    >
      <QueryState query={query} errorTitle="Failed to load the review">
        {(review) => (
          <>
            <Affected review={review} />
            {/* A review that has changed clears the choice, so that it is looked at again. */}
            <Decision key={review.reviewId} clientId={clientId} review={review} />
          </>
        )}
      </QueryState>
    </Page>
  );
}
