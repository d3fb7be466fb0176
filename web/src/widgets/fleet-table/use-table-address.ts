import { useSearchParams } from 'react-router-dom';
import { fleetQuerySchema, type ColumnName } from '#shared/fleet-table/query';
import { useCan } from '../../lib/session';
import { DEFAULT_COLUMNS, offeredColumns } from './columns';
import { FILTERS } from './filters';

/** What a saved view holds. Anything else in the address belongs to the page around the table. */
const VIEW_FIELDS = ['search', 'sort', 'order', 'columns', ...FILTERS.map(({ name }) => name)];

export type AddressChanges = Record<string, string | number | undefined>;

/** A value that is not valid, or that this user may not ask for, is left out. */
function readQuery(params: URLSearchParams, offered: ColumnName[]) {
  const texts = new Map(params);
  for (const { name, column } of FILTERS) if (!offered.includes(column)) texts.delete(name);
  if (!offered.some((column) => column === texts.get('sort'))) texts.delete('sort');
  const fields = Object.entries(fleetQuerySchema.shape).map(([name, schema]) => {
    const text = texts.get(name);
    const readings = text ? [text, Number(text)] : [];
    return [name, readings.find((reading) => schema.safeParse(reading).success)];
  });
  return fleetQuerySchema.parse(Object.fromEntries(fields));
}

function viewIn(params: URLSearchParams): string {
  const view = new URLSearchParams([...params].filter(([name]) => VIEW_FIELDS.includes(name)));
  view.sort();
  return view.toString();
}

/** The table's columns, filters and order, kept in the address so that links and Back work. */
export function useTableAddress(hidden: ColumnName[]) {
  const [params, setParams] = useSearchParams();
  const offered = offeredColumns(useCan('billing:read'));
  const usual = DEFAULT_COLUMNS.filter((name) => !hidden.includes(name));
  const chosen: string[] = params.get('columns')?.split(',') ?? usual;
  const view = viewIn(params);

  const update = (changes: AddressChanges) => {
    // From the live address: `params` may be a render behind after two quick changes.
    const next = new URLSearchParams(location.search);
    next.delete('page');
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === '') next.delete(name);
      else next.set(name, String(value));
    }
    const isTyping = Object.keys(changes).join() === 'search';
    setParams(next, { replace: isTyping, preventScrollReset: true });
  };
  return {
    query: readQuery(params, offered),
    offered,
    columns: offered.filter((name) => name === 'nickname' || chosen.includes(name)),
    view,
    update,
    isShowing: (saved: string) => viewIn(new URLSearchParams(saved)) === view,
    show(saved: string) {
      const wanted = new URLSearchParams(saved);
      update(Object.fromEntries(VIEW_FIELDS.map((name) => [name, wanted.get(name) ?? ''])));
    },
  };
}
export type TableAddress = ReturnType<typeof useTableAddress>;
