import { getAnalyticsEmbed } from '#shared/reports/contracts';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { EmptyState, QueryState } from '../../ui/query-state';
import { EmbeddedReport } from './embedded-report';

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
  return (
    <Page title="Analytics Dashboard" description="Business intelligence and reporting">
      <QueryState query={embed} errorTitle="Failed to Load Dashboard">
        {({ url }) => (url ? <EmbeddedReport key={url} url={url} /> : <NotConfigured />)}
      </QueryState>
    </Page>
  );
}
