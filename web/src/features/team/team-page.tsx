import { Link } from 'react-router-dom';
import * as z from 'zod';
import { getTeam } from '#shared/team/contracts';
import { useAddressState } from '../../lib/address-state';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Select } from '../../ui/controls';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { Tabs } from '../../ui/tabs';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { useManagedClients } from '../../widgets/team/use-managed-clients';
import { ActivityLog } from './activity-log';
import { Members } from './members';
import { NoticeChoices } from './notice-choices';

const TABS = [
  { value: 'people', label: 'People' },
  { value: 'notices', label: 'Notices' },
  { value: 'activity', label: 'Activity' },
] as const;

const addressSchema = z.object({
  client: z.string().optional().catch(undefined),
  tab: z.enum(TABS.map(({ value }) => value)).catch('people'),
  cursor: z.string().optional().catch(undefined),
});

function ClientTeam({ clientId }: { clientId: string }) {
  const [{ tab, cursor }, update] = useAddressState(addressSchema);
  const team = useRead(getTeam, { clientId });
  const { isForStaff, options, query } = useManagedClients();
  const switcher = options.length > 1 && (
    <Select
      label="Client"
      options={options}
      value={clientId}
      onChange={(client) => update({ client, cursor: undefined })}
    />
  );
  const keys = (
    <Link
      to={paths.apiKeys}
      className="inline-flex min-h-9 items-center text-accent hover:underline"
    >
      API Keys
    </Link>
  );
  return (
    <Page
      title="Team"
      description={team.data?.clientName}
      back={isForStaff ? { to: paths.client(clientId), label: 'Back to the Client' } : undefined}
      actions={
        !isForStaff &&
        query.data && (
          <>
            {switcher}
            {keys}
          </>
        )
      }
    >
      <QueryState query={team} errorTitle="Failed to load the team">
        {(loaded) => (
          <Tabs
            label="Team"
            tabs={TABS}
            value={tab}
            onChange={(next) => update({ tab: next, cursor: undefined })}
          >
            {tab === 'people' && <Members clientId={clientId} {...loaded} />}
            {tab === 'notices' && <NoticeChoices clientId={clientId} />}
            {tab === 'activity' && (
              <ActivityLog
                clientId={clientId}
                cursor={cursor}
                onCursor={(next) => update({ cursor: next })}
              />
            )}
          </Tabs>
        )}
      </QueryState>
    </Page>
  );
}

export function TeamPage() {
  const [{ client }, update] = useAddressState(addressSchema);
  const { query, options, isForStaff } = useManagedClients();
  const clientId = client ?? options[0]?.value;
  if (clientId) return <ClientTeam key={clientId} clientId={clientId} />;
  return (
    <Page title="Team" description="A client's users, their notices and what they did.">
      <QueryState query={query} errorTitle="Failed to load your clients">
        {() =>
          isForStaff && (
            <div className="grid max-w-sm gap-2">
              <ClientPicker
                value={undefined}
                blank="Choose..."
                onChange={(next) => update({ client: next })}
              />
            </div>
          )
        }
      </QueryState>
    </Page>
  );
}
