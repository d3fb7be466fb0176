import { Mail, UserPlus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import {
  assignUser,
  listAssignableUsers,
  unassignUser,
  type ClientUser,
} from '#shared/clients/contracts';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Pagination } from '../../ui/pagination';
import { EmptyState, QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { InviteColleagueDialog } from '../../widgets/team/invite-colleague-dialog';

const PAGE_SIZE = 10;

const CHANGES = {
  Assign: {
    operation: assignUser,
    success: 'User assigned successfully',
    failure: 'Failed to assign user',
  },
  Unassign: {
    operation: unassignUser,
    success: 'User unassigned successfully',
    failure: 'Failed to unassign user',
  },
};

interface UserListProps {
  clientId: string;
  users: ClientUser[];
  change: keyof typeof CHANGES;
}

function UserList({ clientId, users, change }: UserListProps) {
  const { operation, ...messages } = CHANGES[change];
  const command = useCommand(operation, messages);
  return (
    <ul className="max-h-80 divide-y overflow-y-auto">
      {users.map(({ userId, email, fullName, enabled }) => (
        <li key={userId} className="flex items-center gap-2 py-1.5 pr-1">
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{fullName ?? email}</p>
            {fullName && <p className="truncate text-xs text-muted">{email}</p>}
          </div>
          {!enabled && <Badge>Disabled</Badge>}
          <Button
            aria-label={`${change} ${email}`}
            busy={command.isPending && command.variables.userId === userId}
            onClick={() => command.mutate({ clientId, userId })}
          >
            {change}
          </Button>
        </li>
      ))}
    </ul>
  );
}

function AssignUserDialog({ clientId, onClose }: { clientId: string; onClose(): void }) {
  const [view, setView] = useState({ search: '', page: 1 });
  const users = useRead(
    listAssignableUsers,
    { clientId, ...view, limit: PAGE_SIZE },
    { keepPrevious: true, staleMs: 0 },
  );
  return (
    <Dialog
      title="Assign User"
      description="An assigned user sees all of this client's service lines."
      onClose={onClose}
    >
      <SearchBox
        value={view.search}
        onChange={(search) => setView({ search, page: 1 })}
        placeholder="Search by name or email..."
        className="w-full"
      />
      <QueryState query={users} errorTitle="Failed to fetch users">
        {({ items, total, page }) =>
          total === 0 ? (
            <EmptyState title={view.search ? 'No users match' : 'No other client users'}>
              Close this and use Invite to add someone new.
            </EmptyState>
          ) : (
            <>
              <UserList clientId={clientId} users={items} change="Assign" />
              {total > PAGE_SIZE && (
                <Pagination
                  noun="users"
                  page={page}
                  pageSize={PAGE_SIZE}
                  total={total}
                  onPage={(next) => setView({ ...view, page: next })}
                />
              )}
            </>
          )
        }
      </QueryState>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function ClientUsers({ clientId, users }: Omit<UserListProps, 'change'>) {
  const [isAssigning, setIsAssigning] = useState(false);
  const [isInviting, setIsInviting] = useState(false);
  return (
    <Card
      title="Assigned Users"
      actions={
        <>
          <Button icon={Mail} onClick={() => setIsInviting(true)}>
            Invite
          </Button>
          <Button icon={UserPlus} onClick={() => setIsAssigning(true)}>
            Assign User
          </Button>
        </>
      }
    >
      {users.length === 0 ? (
        <p className="text-muted">No user can see this client's lines yet.</p>
      ) : (
        <UserList clientId={clientId} users={users} change="Unassign" />
      )}
      <Link
        to={`${paths.team}?client=${clientId}`}
        className="mt-2 inline-flex min-h-6 items-center text-accent hover:underline"
      >
        Levels, notices and activity
      </Link>
      {isInviting && (
        <InviteColleagueDialog clientId={clientId} onClose={() => setIsInviting(false)} />
      )}
      {isAssigning && (
        <AssignUserDialog clientId={clientId} onClose={() => setIsAssigning(false)} />
      )}
    </Card>
  );
}
