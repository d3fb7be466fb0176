import { useState } from 'react';
import * as z from 'zod';
import { listBillingProfiles, type ProfiledClient } from '#shared/organisation/contracts';
import { EXEMPTION_LABELS, type BillingProfile } from '#shared/organisation/organisation';
import { useAddressState } from '../../lib/address-state';
import { counted } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { FilterButtons } from '../../ui/filter-buttons';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { ProfileDialog } from '../../widgets/billing-profile/profile-dialog';

const addressSchema = z.object({
  ...listAddress(25),
  show: z.enum(['all', 'missing']).catch('all'),
});

const describeTax = ({ exemption, taxRate }: BillingProfile) =>
  exemption ? EXEMPTION_LABELS[exemption.kind] : `${taxRate}%`;

const describeTerms = ({ termsDays }: BillingProfile) =>
  termsDays === null ? 'Default' : counted(termsDays, 'day');

const COLUMNS: Column<ProfiledClient>[] = [
  { header: 'Client', cell: (row) => <span className="font-medium">{row.clientName}</span> },
  {
    header: 'Legal Name',
    cell: ({ profile }) => profile?.legalName ?? <Badge tone="warn">No profile</Badge>,
  },
  { header: 'Currency', cell: ({ profile }) => profile?.currency },
  { header: 'Tax', cell: ({ profile }) => profile && describeTax(profile) },
  { header: 'Terms', cell: ({ profile }) => profile && describeTerms(profile) },
  { header: 'Invoices Go To', cell: ({ profile }) => profile?.billingEmails.join(', ') },
];

export function ProfilesPage() {
  const [{ pageSize, ...address }, setAddress] = useAddressState(addressSchema);
  const [editedId, setEditedId] = useState<string>();
  const query = useRead(
    listBillingProfiles,
    { ...address, limit: pageSize },
    { keepPrevious: true },
  );
  const action: Column<ProfiledClient> = {
    header: 'Action',
    align: 'right',
    cell: ({ clientId, profile }) => (
      <Button onClick={() => setEditedId(clientId)}>{profile ? 'Edit' : 'Add Profile'}</Button>
    ),
  };
  return (
    <Page
      title="Customer Management"
      description="A client needs a billing profile to be invoiced."
    >
      <Card>
        <div className="flex flex-wrap items-center gap-2">
          <SearchBox
            value={address.search}
            onChange={(search) => setAddress({ search })}
            placeholder="Search clients..."
          />
          <FilterButtons
            label="Show"
            value={address.show}
            onChange={(show) => setAddress({ show })}
            options={[
              { value: 'all', label: 'All' },
              { value: 'missing', label: 'No profile', count: query.data?.missingCount },
            ]}
          />
        </div>
        <PagedTable
          query={query}
          errorTitle="Failed to load billing profiles"
          label="Billing profiles"
          noun="clients"
          columns={[...COLUMNS, action]}
          rowKey={(row) => row.clientId}
          empty="No clients found"
          pageSize={pageSize}
          onPaging={setAddress}
        />
      </Card>
      {editedId && <ProfileDialog clientId={editedId} onClose={() => setEditedId(undefined)} />}
    </Page>
  );
}
