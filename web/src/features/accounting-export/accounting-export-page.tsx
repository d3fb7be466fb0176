import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import {
  getAccountingExport,
  listAccountingExports,
  makeAccountingExport,
  SYSTEM_LABELS,
  systemSchema,
  type AccountingExport,
  type System,
} from '#shared/accounting-export/contracts';
import { ApiError } from '#shared/api/errors';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { FilterButtons } from '../../ui/filter-buttons';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { CodesDialog } from './codes-dialog';
import { saveExport, useExport } from './use-export';

const addressSchema = z.object({ ...listAddress(25), system: systemSchema.catch('xero') });

const SYSTEMS = systemSchema.options.map((value) => ({ value, label: SYSTEM_LABELS[value] }));

function DownloadAgain({ system, sequence }: { system: System; sequence: number }) {
  const download = useMutation({
    mutationFn: () => callApi(getAccountingExport, { system, sequence }),
    onSuccess: saveExport,
    onError: (error) => toastError('Failed to download the file', error),
  });
  return (
    <Button busy={download.isPending} onClick={() => download.mutate()}>
      Download
    </Button>
  );
}

const columnsOf = (system: System): Column<AccountingExport>[] => [
  { header: 'File', cell: (made) => made.fileName },
  { header: 'Documents', align: 'right', cell: (made) => formatCount(made.count) },
  { header: 'First', cell: (made) => made.firstNumber },
  { header: 'Last', cell: (made) => made.lastNumber },
  { header: 'Made', cell: (made) => <DateTime at={made.madeAt} /> },
  { header: 'By', cell: (made) => made.madeBy },
  {
    header: 'Actions',
    cell: ({ sequence }) => <DownloadAgain system={system} sequence={sequence} />,
  },
];

/** The taxes that an export was refused for. */
function taxesWithoutCode(error: Error | null): string[] {
  const isAboutCodes = error instanceof ApiError && error.code === 'codes_missing';
  return isAboutCodes ? Object.keys(error.fields ?? {}) : [];
}

function Exports({ system }: { system: System }) {
  const [{ page, pageSize }, update] = useAddressState(addressSchema);
  const query = useRead(listAccountingExports, { system, page, limit: pageSize });
  const mayExport = useCanCall(makeAccountingExport);
  const [taxesToAsk, setTaxesToAsk] = useState<string[] | null>(null);
  const exporting = useExport(system);
  const { data } = query;

  const askForCodes = (error: Error) => {
    const missing = taxesWithoutCode(error);
    if (missing.length > 0) setTaxesToAsk(missing);
  };
  const closeCodes = () => {
    setTaxesToAsk(null);
    exporting.reset();
  };
  const actions = data && mayExport && (
    <>
      <Button onClick={() => setTaxesToAsk([])}>Codes</Button>
      <Button
        variant="primary"
        icon={Download}
        busy={exporting.isPending}
        disabled={data.waiting === 0 && !exporting.isError}
        onClick={() => exporting.mutate(undefined, { onError: askForCodes })}
      >
        Export for {SYSTEM_LABELS[system]}
      </Button>
    </>
  );
  return (
    <Card
      title={data ? `${formatCount(data.waiting)} not yet exported` : SYSTEM_LABELS[system]}
      description="Each invoice and credit note goes into one file. Import them with amounts exclusive of tax."
      actions={actions}
    >
      {exporting.error && <Notice tone="bad">{exporting.error.message}</Notice>}
      <PagedTable
        query={query}
        errorTitle="Failed to load the exports"
        label="Exported files"
        columns={columnsOf(system)}
        rowKey={(made) => made.fileName}
        empty="Nothing has been exported yet"
        noun="files"
        pageSize={pageSize}
        onPaging={update}
      />
      {data && taxesToAsk && (
        <CodesDialog
          system={system}
          codes={data.codes}
          taxes={[...data.taxes, ...taxesToAsk]}
          onClose={closeCodes}
        />
      )}
    </Card>
  );
}

export function AccountingExportPage() {
  const [{ system }, update] = useAddressState(addressSchema);
  const choose = (value: System) => update({ system: value, page: 1 });
  return (
    <Page
      title="Accounting Export"
      actions={<FilterButtons label="System" options={SYSTEMS} value={system} onChange={choose} />}
    >
      <Exports key={system} system={system} />
    </Page>
  );
}
