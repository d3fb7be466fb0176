import { useSearchParams } from 'react-router-dom';
import { getAnalyticsEmbed } from '#shared/reports/contracts';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { EmbeddedReport } from './embedded-report';
import { StatusReport } from './status-report';
import { UptimeReport } from './uptime-report';
import { UsageReport } from './usage-report';

const REPORTS = [
  { value: 'status', label: 'Fleet status', Report: StatusReport },
  { value: 'usage', label: 'Usage', Report: UsageReport },
  { value: 'uptime', label: 'Uptime', Report: UptimeReport },
] as const;

function NotConfigured() {
  return (
    <Card>
      <EmptyState title="Analytics Dashboard Not Configured">
        {
          'Power BI dashboard is not available in this environment. Please contact your administrator to configure the analytics dashboard.'
        }
      </EmptyState>
    </Card>
  );
}

export function AnalyticsPage() {
  const embed = useRead(getAnalyticsEmbed, {});
  // Each report has its own filters, so a change of report clears the address.
  const [params, setParams] = useSearchParams();
  const { value, Report } =
    REPORTS.find((each) => each.value === params.get('report')) ?? REPORTS[0];
  // That there is no embedded report is said once, on the first tab.
  const showsEmbed = value === REPORTS[0].value || Boolean(embed.data?.url);
  return (
    <Page title="Analytics Dashboard" description="Business intelligence and reporting">
      <Tabs
        label="Reports"
        tabs={REPORTS}
        value={value}
        onChange={(report) => setParams({ report })}
      >
        <Report />
      </Tabs>
      {showsEmbed && (
        <>
          <h2 className="mt-2 text-base font-semibold">Embedded report</h2>
          <QueryState query={embed} errorTitle="Failed to Load Dashboard">
            {({ url }) => (url ? <EmbeddedReport key={url} url={url} /> : <NotConfigured />)}
          </QueryState>
        </>
      )}
    </Page>
  );
}
