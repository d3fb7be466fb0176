import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Hub } from './hub';

export function OperationsPage() {
  return (
    <Page title="Database Operations" back={{ to: paths.configs, label: 'Back to Configurations' }}>
      <Hub section="database" />
    </Page>
  );
}
