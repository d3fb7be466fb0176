import { Command } from 'cmdk';
import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { listClients } from '#shared/clients/contracts';
import { listLines } from '#shared/fleet/contracts';
import { formatCount, lineName } from '../../lib/format';
import { findPages } from '../../lib/page-places';
import { usePages } from '../../lib/pages';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { Dialog } from '../../ui/dialog';
import { controlClass } from '../../ui/field';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { Notice } from '../../ui/notice';

const MAX_LINES = 8;
const MAX_PAGES = 4;

const itemClass =
  'flex cursor-default items-center gap-2 rounded px-2 py-1.5 aria-selected:bg-raised';
const heading = (text: string) => <p className="px-2 py-1 text-xs text-muted">{text}</p>;

export function SearchDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), 150);
    return () => clearTimeout(timer);
  }, [typed]);

  const lines = useRead(listLines, { search, limit: MAX_LINES });
  const clients = useRead(
    listClients,
    { search, limit: 4 },
    { enabled: useCanCall(listClients) && search !== '' },
  );
  const allPages = usePages();
  // Pages wait for the rest, or a quick Enter would open one in place of the best match.
  const isLoading = lines.isLoading || clients.isLoading;
  const pages = isLoading ? [] : findPages(allPages, search).slice(0, MAX_PAGES);
  const error = lines.error ?? clients.error;
  const [highlighted, setHighlighted] = useState('');
  const results = [
    ...(clients.data?.items.map((client) => client.clientId) ?? []),
    ...(lines.data?.items.map((line) => line.serviceLineNumber) ?? []),
    ...pages.map((page) => page.path),
  ];
  const lineTotal = lines.data?.total ?? 0;
  const linesHeading =
    lineTotal > MAX_LINES
      ? `Service lines (first ${MAX_LINES} of ${formatCount(lineTotal)})`
      : 'Service lines';

  const open = (path: string) => {
    // Enter may come before the results of the last keys do.
    if (search !== typed.trim()) return;
    onClose();
    void navigate(path);
  };

  return (
    <Dialog title="Search" width={600} onClose={onClose}>
      <Command
        label="Search by line, kit or client"
        shouldFilter={false}
        value={results.includes(highlighted) ? highlighted : (results[0] ?? '')}
        onValueChange={setHighlighted}
        className="grid grid-cols-1 gap-2"
      >
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={200}
          placeholder="Line, kit or client"
          className={`${controlClass} h-9`}
        />
        {error && <Notice tone="bad">{error.message}</Notice>}
        {lines.data?.total === 0 && !clients.data?.total && pages.length === 0 && (
          <p role="status" className="px-2 text-muted">
            Nothing matches
          </p>
        )}
        <Command.List label="Results" className="min-h-80">
          {Boolean(clients.data?.total) && (
            <Command.Group heading={heading('Clients')}>
              {clients.data?.items.map(({ clientId, name }) => (
                <Command.Item
                  key={clientId}
                  value={clientId}
                  onSelect={() => open(paths.client(clientId))}
                  className={itemClass}
                >
                  <span className="truncate">{name}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {lineTotal > 0 && (
            <Command.Group heading={heading(linesHeading)}>
              {lines.data?.items.map((line) => (
                <Command.Item
                  key={line.serviceLineNumber}
                  value={line.serviceLineNumber}
                  onSelect={() => open(paths.line(line.serviceLineNumber))}
                  className={itemClass}
                >
                  <span className="min-w-0 flex-1 truncate">
                    {lineName(line)}{' '}
                    <span className="ml-1 text-xs text-muted">{line.clientName}</span>
                  </span>
                  <span className="font-mono text-xs text-muted max-sm:hidden">
                    {line.serviceLineNumber}
                  </span>
                  <StatusBadge status={line.status} />
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {pages.length > 0 && (
            <Command.Group heading={heading('Pages')}>
              {pages.map(({ path, title }) => (
                <Command.Item
                  key={path}
                  value={path}
                  onSelect={() => open(path)}
                  className={itemClass}
                >
                  {title}
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}
