import { useNavigate } from 'react-router-dom';
import { sortBy } from '#shared/api/lists';
import { formatMoney, type Money } from '#shared/money/money';
import { startRollout } from '#shared/rollouts/contracts';
import { counted } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { DataTable } from '../../ui/data-table';
import { Notice } from '../../ui/notice';
import { Stat, StatGrid } from '../../ui/stat';
import { Form, SubmitButton } from '../../widgets/form/form';
import { DateInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import type { CheckedFile } from './check-file';
import { SitesMap } from './sites-map';

const VERDICTS = {
  problem: <Badge tone="bad">Problem</Badge>,
  already: <Badge>Already requested</Badge>,
  ready: <Badge tone="good">Ready</Badge>,
};

function formatCost(totals: Money[]): string {
  return totals.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ') || '—';
}

function StartForm({ file }: { file: CheckedFile }) {
  const navigate = useNavigate();
  const sites = file.rows.flatMap((row) => (row.verdict === 'ready' ? row.site : []));
  const form = useForm(startRollout, {
    initial: { name: file.name },
    toInput: (values: { name: string; goLiveDate?: string }, requestId) => ({
      ...values,
      ...file.terms,
      sites,
      requestId,
    }),
    ignoresEnter: true,
    onDone: ({ batchId }) => void navigate(`${paths.rollouts}/${batchId}`),
  });
  const label = `${form.values.goLiveDate ? 'Schedule' : 'Activate'} ${counted(sites.length, 'Site')}`;
  return (
    <Form
      form={form}
      errorTitle="Failed to start the rollout"
      actions={
        <div>
          <SubmitButton form={form}>{label}</SubmitButton>
        </div>
      }
    >
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <TextInput form={form} name="name" label="Rollout Name" />
        <DateInput
          form={form}
          name="goLiveDate"
          label="Go-live Date"
          optional
          hint="From 00:00 UTC, or at once if empty. Starlink bills a line from when it opens."
        />
      </div>
    </Form>
  );
}

export function DryRun({ file }: { file: CheckedFile }) {
  const { rows, unused, terms } = file;
  const count = (verdict: string) => rows.filter((row) => row.verdict === verdict).length;
  const unowned = rows.filter((row) => row.verdict === 'ready' && !row.clientName).length;
  return (
    <Card title="Dry Run" description={unused.length > 0 && `Not used: ${unused.join(', ')}.`}>
      <div className="grid grid-cols-1 gap-4">
        <StatGrid>
          <Stat label="Ready">{count('ready')}</Stat>
          <Stat label="Problems" note="Left out. Correct them and send the file again">
            {count('problem')}
          </Stat>
          <Stat label="Already requested">{count('already')}</Stat>
          <Stat label="Monthly cost" note="Of those ready, before tax">
            {formatCost(terms.monthlyCost)}
          </Stat>
        </StatGrid>
        <SitesMap rows={rows} />
        {unowned > 0 && (
          <Notice tone="warn" title={`No client for ${counted(unowned, 'ready site')}`}>
            Starlink charges for a line without a client, and it is on nobody&apos;s statement.
            Choose a client above, or name one in the file.
          </Notice>
        )}
        {count('ready') > 0 && <StartForm file={file} />}
        <DataTable
          label="Sites"
          empty="No sites"
          rows={sortBy(rows, (row) => row.verdict !== 'problem')}
          rowKey={(row) => String(row.rowNumber)}
          columns={[
            { header: 'Site', cell: (row) => row.site.name },
            { header: 'Row', align: 'right', cell: (row) => row.rowNumber },
            { header: 'Kit', cell: (row) => row.site.kitId },
            { header: 'Package', cell: (row) => row.productName ?? row.site.product },
            { header: 'Client', cell: (row) => row.clientName ?? (row.site.client || '—') },
            { header: 'A month', align: 'right', cell: (row) => formatCost(row.monthlyCost) },
            { header: 'Check', cell: (row) => VERDICTS[row.verdict] },
            { header: 'Notes', cell: (row) => row.notes.join('. ') },
          ]}
        />
      </div>
    </Card>
  );
}
