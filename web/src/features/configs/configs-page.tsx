import { Page } from '../../ui/page';
import { Hub } from './hub';

export function ConfigsPage() {
  return (
    <Page title="Configurations">
      <Hub title="Fleet" section="fleet" />
      <Hub title="Products and billing" section="products" />
      <Hub title="Operations" section="operations" />
    </Page>
  );
}
