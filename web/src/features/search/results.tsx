import type { ReactNode } from 'react';
import { FIT, fitTo, searchableText } from '#shared/api/search';
import { INVOICE_STATUS_LABELS } from '#shared/ledger/standing';
import type { Findings, FoundKits } from '#shared/search/contracts';
import { KIT_STATE_LABELS } from '#shared/stock/kit-state';
import { lineName } from '../../lib/format';
import { findPages, namesOf } from '../../lib/page-places';
import type { PageDeclaration } from '../../lib/pages';
import { paths } from '../../lib/paths';
import { REQUEST_NOUNS, workflowPath } from '../../lib/request-paths';
import { Badge } from '../../ui/badge';
import { StatusBadge } from '../../widgets/lines/status-badge';

interface Result {
  to: string;
  name: string;
  detail?: string | null;
  id?: string;
  badge?: ReactNode;
}

export interface Group {
  heading: string;
  results: Result[];
  /** With those that are not shown. */
  total: number;
  fit: number;
}

const MAX_PAGES = 4;

function groupOf<Item>(
  heading: string,
  { items, total, fit }: { items: Item[]; total: number; fit: number },
  show: (item: Item) => Result,
): Group {
  return { heading, results: items.map(show), total, fit };
}

const searching = (path: string, search: string) => `${path}?${new URLSearchParams({ search })}`;
const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function recordGroups({ clients, lines, requests, invoices, users }: Findings): Group[] {
  return [
    groupOf('Clients', clients, ({ clientId, name }) => ({ to: paths.client(clientId), name })),
    groupOf('Service lines', lines, (line) => ({
      to: paths.line(line.serviceLineNumber),
      name: lineName(line),
      detail: line.clientName,
      id: line.serviceLineNumber,
      badge: <StatusBadge status={line.status} impairment={line.impairment} />,
    })),
    groupOf('Orders', requests, (request) => ({
      to: workflowPath(request),
      name: REQUEST_NOUNS[request.type],
      detail: request.lineName,
      id: request.requestId,
      badge: <Badge>{capitalised(request.status)}</Badge>,
    })),
    groupOf('Invoices', invoices, ({ invoiceId, number, clientName, status }) => ({
      to: paths.invoice(invoiceId),
      name: number,
      detail: clientName,
      badge: <Badge>{status ? INVOICE_STATUS_LABELS[status] : 'Credit note'}</Badge>,
    })),
    groupOf('Users', users, ({ email, fullName }) => ({
      to: searching(paths.userManagement, email),
      name: fullName ?? email,
      detail: fullName && email,
    })),
  ];
}

export function kitGroup(kits: FoundKits): Group {
  return groupOf('Kits on no line', kits, ({ kitSerial, terminalId, place, state }) => ({
    to: searching(paths.kitStock, kitSerial ?? terminalId),
    name: kitSerial ?? terminalId,
    detail: place,
    badge: <Badge>{KIT_STATE_LABELS[state]}</Badge>,
  }));
}

export function actionGroup(actions: { to: string; label: string }[], search: string): Group {
  const fitOf = fitTo(search);
  const fits = actions.map(({ label }) => fitOf(searchableText([label])));
  const found = actions.filter((_, at) => fits[at] !== null);
  return {
    heading: 'Actions',
    results: found.map(({ to, label }) => ({ to, name: label })),
    total: found.length,
    fit: Math.min(FIT.words, ...fits.filter((fit) => fit !== null)),
  };
}

export function pageGroup(pages: PageDeclaration[], search: string): Group {
  const items = findPages(pages, search).slice(0, MAX_PAGES);
  const fit = (items[0] && fitTo(search)(namesOf(items[0]))) ?? FIT.words;
  return groupOf('Pages', { items, total: items.length, fit }, ({ path, title, description }) => ({
    to: path,
    name: title,
    detail: description,
  }));
}
