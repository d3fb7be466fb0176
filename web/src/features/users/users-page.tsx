import { UserPlus } from 'lucide-react';
import * as z from 'zod';
import { isStaff } from '#shared/access/permissions';
import { listUsers, ROLE_NAMES, type ListedUser, type Profile } from '#shared/users/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { useNewDialog } from '../../lib/use-new-dialog';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { PAGE_SIZES } from '../../ui/pagination';
import { SearchBox } from '../../ui/search-box';
import { GrantsButton, grantNames } from './grants-button';
import { InviteDialog } from './invite-dialog';
import { RoleSelector } from './role-selector';
import { UserActions, ViewOnlySwitch } from './user-controls';

const addressSchema = z.object(listAddress(25));

const CSV_COLUMNS: CsvColumns<Profile> = {
  Email: (user) => user.email,
  Name: (user) => user.fullName,
  Role: (user) => ROLE_NAMES[user.role],
  Status: (user) => (user.enabled ? 'Enabled' : 'Disabled'),
  'View Only': (user) => (user.viewOnly && !isStaff(user.role) ? 'Yes' : 'No'),
  Grants: grantNames,
  Created: (user) => user.createdAt,
};

function SignInBadge({ user: { signIn } }: { user: ListedUser }) {
  if (!signIn) return <span className="text-muted">Not known</span>;
  if (signIn.state === 'invited') return <Badge tone="warn">Invitation pending</Badge>;
  if (signIn.state === 'deleted') return <Badge tone="bad">Sign-in deleted</Badge>;
  return signIn.hasAuthenticator ? <Badge tone="good">Authenticator</Badge> : 'No authenticator';
}

function columnsFor(ownId: string): Column<ListedUser>[] {
  return [
    {
      header: 'Email',
      cell: (user) => (
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{user.email}</span>
          {user.userId === ownId && <Badge>You</Badge>}
          {!user.enabled && <Badge tone="bad">Disabled</Badge>}
        </div>
      ),
    },
    { header: 'Name', cell: (user) => user.fullName },
    {
      header: 'Current Role',
      cell: ({ role }) => (
        <Badge tone={isStaff(role) ? 'info' : 'neutral'}>{ROLE_NAMES[role]}</Badge>
      ),
    },
    {
      header: 'Clients',
      cell: ({ role, clientIds }) =>
        isStaff(role) ? 'All' : clientIds.length || <Badge tone="warn">None yet</Badge>,
    },
    { header: 'Sign-in', cell: (user) => <SignInBadge user={user} /> },
    { header: 'Change Role', cell: (user) => <RoleSelector user={user} /> },
    {
      header: 'Grants',
      cell: (user) => user.role === 'tech_admin' && <GrantsButton user={user} />,
    },
    { header: 'View Only', cell: (user) => !isStaff(user.role) && <ViewOnlySwitch user={user} /> },
    {
      header: 'Actions',
      align: 'right',
      cell: (user) => user.userId !== ownId && <UserActions user={user} />,
    },
  ];
}

export function UsersPage() {
  const { userId } = useSession().profile;
  const [{ search, page, pageSize }, update] = useAddressState(addressSchema);
  const users = useRead(
    listUsers,
    { search, page, limit: pageSize, include: 'sign-in' },
    { keepPrevious: true },
  );
  const [isInviting, setIsInviting] = useNewDialog();
  return (
    <Page
      title="User Management"
      description="Who can sign in, and what they may do. A change applies at once."
      actions={
        <>
          <ExportButton
            name="users"
            columns={CSV_COLUMNS}
            fetchPage={({ page, limit }) => callApi(listUsers, { search, page, limit })}
          />
          <Button variant="primary" icon={UserPlus} onClick={() => setIsInviting(true)}>
            Invite User
          </Button>
        </>
      }
    >
      <SearchBox
        value={search}
        placeholder="Search by email or role..."
        onChange={(next) => update({ search: next })}
      />
      <PagedTable
        query={users}
        errorTitle="Failed to load users"
        label="Users"
        columns={columnsFor(userId)}
        rowKey={(user) => user.userId}
        empty="No users match your search."
        noun="users"
        pageSize={pageSize}
        pageSizes={PAGE_SIZES}
        onPaging={update}
      />
      {isInviting && <InviteDialog onClose={() => setIsInviting(false)} />}
    </Page>
  );
}
