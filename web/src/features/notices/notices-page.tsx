import * as z from 'zod';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { Page } from '../../ui/page';
import { Tabs } from '../../ui/tabs';
import { DeliveryLog } from './delivery-log';
import { MutedLines } from './muted-lines';
import { RecipientList } from './recipient-list';

const TABS = [
  { value: 'recipients', label: 'Recipients' },
  { value: 'deliveries', label: 'Deliveries' },
  { value: 'muted', label: 'Muted Lines' },
] as const;

const addressSchema = z.object({
  ...listAddress(25),
  tab: z.enum(TABS.map(({ value }) => value)).catch('recipients'),
  cursor: z.string().optional().catch(undefined),
});

export function NoticesPage() {
  const [{ tab, cursor, search, page, pageSize: limit }, update] = useAddressState(addressSchema);
  const filter = { search, page, limit };
  return (
    <Page
      title="Notices"
      description="Who is told of outages, usage and failed requests. What happens together arrives as one digest."
      back={{ to: paths.configs, label: 'Back to Configurations' }}
    >
      <Tabs
        label="Notices"
        tabs={TABS}
        value={tab}
        onChange={(next) => update({ tab: next, search: '', cursor: undefined })}
      >
        {tab === 'recipients' && <RecipientList filter={filter} onChange={update} />}
        {tab === 'deliveries' && (
          <DeliveryLog cursor={cursor} onCursor={(next) => update({ cursor: next })} />
        )}
        {tab === 'muted' && <MutedLines filter={filter} onChange={update} />}
      </Tabs>
    </Page>
  );
}
