import { Page } from '../../ui/page';
import { FleetTable } from '../../widgets/fleet-table/fleet-table';
import { FleetNotices, useFleetHealth } from '../../widgets/lines/fleet-notices';

export function FleetPage() {
  const health = useFleetHealth().data;
  return (
    <Page title="Fleet">
      {health && <FleetNotices health={health} />}
      <FleetTable />
    </Page>
  );
}
