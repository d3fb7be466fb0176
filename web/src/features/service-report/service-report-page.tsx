import * as z from 'zod';
import {
  getServiceReport,
  getServiceReportCsv,
  getServiceReportPdf,
} from '#shared/service-report/contracts';
import { monthName, monthSchema } from '#shared/statements/calendar';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { counted } from '../../lib/format';
import { formatGb } from '../../lib/gigabytes';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { DataTable } from '../../ui/data-table';
import { Pagination } from '../../ui/pagination';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { Stat } from '../../ui/stat';
import { UptimeStats } from '../../ui/uptime-stats';
import { OwnClientPage } from '../../widgets/clients/own-client-page';
import { DownloadButton } from '../../widgets/documents/download-button';
import { MailSwitch } from './mail-switch';
import { COST_CENTRE_COLUMNS, SITE_COLUMNS } from './report-columns';

const addressSchema = z.object({
  ...listAddress(50),
  month: monthSchema.optional().catch(undefined),
});

function Report({ clientId }: { clientId: string }) {
  const [{ month: wanted, search, page, pageSize }, update] = useAddressState(addressSchema);
  const input = { clientId, month: wanted, search, page, limit: pageSize };
  const query = useRead(getServiceReport, input, { keepPrevious: true });
  return (
    <QueryState query={query} errorTitle="Failed to load the report">
      {({ month, months, totals, costCentres, ...sites }) => {
        const hasCostCentres = costCentres.some(({ costCentre }) => costCentre !== null);
        const options = [...new Set([...months, month])].map((each, position) => ({
          value: each,
          label: position === 0 ? `${monthName(each)}, so far` : monthName(each),
        }));
        const chosen = { clientId, month: wanted ?? month };
        return (
          <>
            <div className="flex flex-wrap items-center justify-between gap-3">
              <div className="flex flex-wrap gap-2">
                <Select
                  label="Month"
                  value={chosen.month}
                  options={options}
                  onChange={(picked) => update({ month: picked })}
                />
                <div className="flex gap-2">
                  <DownloadButton
                    format="PDF"
                    fetchFile={() => callApi(getServiceReportPdf, chosen)}
                  />
                  <DownloadButton
                    format="CSV"
                    fetchFile={() => callApi(getServiceReportCsv, chosen)}
                  />
                </div>
              </div>
              <MailSwitch clientId={clientId} />
            </div>
            <UptimeStats uptime={totals}>
              <Stat
                label="Data used"
                note={`${counted(totals.siteCount, 'site')} in ${monthName(month)}`}
              >
                {totals.totalGb === null ? 'Not reported' : formatGb(totals.totalGb)}
              </Stat>
            </UptimeStats>
            {hasCostCentres && (
              <Card title="By Cost Centre">
                <DataTable
                  keepsColumns
                  label="Cost centres"
                  columns={COST_CENTRE_COLUMNS}
                  rows={costCentres}
                  rowKey={(row) => row.costCentre ?? ''}
                  empty="No cost centres"
                />
              </Card>
            )}
            <Card
              title="By Site"
              actions={<SearchBox value={search} onChange={(text) => update({ search: text })} />}
            >
              <DataTable
                keepsColumns
                label="Sites"
                columns={SITE_COLUMNS}
                rows={sites.items}
                rowKey={(row) => row.serviceLineNumber}
                empty={search ? 'No site matches' : 'No site was in service in this month'}
              />
              <Pagination
                page={sites.page}
                total={sites.total}
                noun="sites"
                pageSize={pageSize}
                onPage={(next) => update({ page: next })}
              />
            </Card>
          </>
        );
      }}
    </QueryState>
  );
}

export function ServiceReportPage() {
  return (
    <OwnClientPage title="Service Report" permission="lines:read">
      {(clientId) => <Report key={clientId} clientId={clientId} />}
    </OwnClientPage>
  );
}
