import clsx from 'clsx';
import { Link2, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { CountedClient } from '#shared/clients/contracts';
import { formatCount } from '../../lib/format';
import { paths } from '../../lib/paths';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';

export interface ClientAction {
  kind: 'assign' | 'edit' | 'delete';
  client: CountedClient;
}

const ACTIONS = [
  { kind: 'assign', icon: Link2, label: 'Assign service lines to' },
  { kind: 'edit', icon: Pencil, label: 'Edit' },
  { kind: 'delete', icon: Trash2, label: 'Delete' },
] as const;

interface ClientTableProps {
  clients: CountedClient[];
  empty: ReactNode;
  onAction(action: ClientAction): void;
  /** In the split view a name picks its client, and does not open its page. */
  picking?: { clientId: string; onPick(clientId: string): void };
}

export function ClientTable({ clients, empty, onAction, picking }: ClientTableProps) {
  const nameClass =
    'text-left font-medium wrap-anywhere hover:underline aria-pressed:text-accent aria-pressed:underline';
  const columns: Column<CountedClient>[] = [
    {
      header: 'Name',
      cell: ({ clientId, name, contactEmail, contactPhone, isDeleting }) => (
        <div
          className={clsx(
            'min-w-28 items-baseline gap-x-3 normal-nums',
            !picking && 'md:grid md:grid-cols-[2fr_3fr]',
          )}
        >
          <div className="flex flex-wrap items-baseline gap-x-3">
            {picking ? (
              <button
                type="button"
                aria-pressed={picking.clientId === clientId}
                onClick={() => picking.onPick(clientId)}
                className={nameClass}
              >
                {name}
              </button>
            ) : (
              <Link to={paths.client(clientId)} className={nameClass}>
                {name}
              </Link>
            )}
            {isDeleting && <Badge tone="warn">Deletion unfinished</Badge>}
          </div>
          {!picking && (
            <span className="text-xs wrap-anywhere text-muted max-md:hidden">
              {[contactEmail, contactPhone].filter(Boolean).join(' · ')}
            </span>
          )}
        </div>
      ),
    },
    {
      header: 'No. of Service Lines',
      align: 'right',
      cell: (client) => formatCount(client.lineCount),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (client) =>
        ACTIONS.map(({ kind, icon, label }) => (
          <Button
            key={kind}
            variant="ghost"
            icon={icon}
            aria-label={`${label} ${client.name}`}
            disabled={client.isDeleting && kind !== 'delete'}
            onClick={() => onAction({ kind, client })}
          />
        )),
    },
  ];
  return (
    // The headings wrap, so that the actions stay in view on a phone and in the split view.
    <div className="[&_th]:whitespace-normal">
      <DataTable
        label="Clients"
        columns={columns}
        rows={clients}
        rowKey={(client) => client.clientId}
        empty={empty}
      />
    </div>
  );
}
