import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment } from 'react';
import { formatCount } from '../lib/format';
import { Button } from './button';
import { controlClass } from './field';

export const PAGE_SIZES = [10, 25, 50, 100, 500, 1000];

interface PaginationProps {
  page: number;
  pageSize: number;
  total: number;
  noun?: string;
  /** With `onPageSize`, the choices of rows per page. */
  pageSizes?: number[];
  onPage(page: number): void;
  onPageSize?(pageSize: number): void;
}

/** At most five: the first, the last, and those round the current one. */
function shownPages(page: number, last: number): number[] {
  const middle = Math.max(3, Math.min(page, last - 2));
  return [...new Set([1, middle - 1, middle, middle + 1, last])]
    .filter((each) => each <= last)
    .sort((a, b) => a - b);
}

export function Pagination(props: PaginationProps) {
  const { page, pageSize, total, noun = 'items', onPage, onPageSize } = props;
  const { pageSizes = PAGE_SIZES } = props;
  if (total === 0) return null;
  const last = Math.ceil(total / pageSize);
  const range = `${formatCount((page - 1) * pageSize + 1)}-${formatCount(Math.min(total, page * pageSize))}`;
  const pages = shownPages(page, last);

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-muted">
      <p className="mr-auto">{`Showing ${range} of ${formatCount(total)} ${noun}`}</p>
      {onPageSize && (
        <>
          {noun === 'items' && <p className="max-sm:hidden">Total items: {formatCount(total)}</p>}
          <label className="flex items-center gap-2">
            <span className="max-sm:sr-only">Rows per page</span>
            <select
              value={pageSize}
              onChange={(event) => onPageSize(Number(event.target.value))}
              className={`${controlClass} text-ink`}
            >
              {pageSizes.map((size) => (
                <option key={size}>{size}</option>
              ))}
            </select>
          </label>
        </>
      )}
      {last > 1 && (
        <nav aria-label={`Pages of ${noun}`} className="flex items-center gap-0.5">
          <Button
            variant="ghost"
            icon={ChevronLeft}
            aria-label="Previous page"
            disabled={page <= 1}
            onClick={() => onPage(page - 1)}
          />
          {pages.map((number, at) => (
            <Fragment key={number}>
              {number - (pages[at - 1] ?? 0) > 1 && <span aria-hidden>…</span>}
              <Button
                variant={number === page ? 'primary' : 'ghost'}
                aria-current={number === page ? 'page' : undefined}
                aria-label={`Page ${number}`}
                onClick={() => onPage(number)}
              >
                {number}
              </Button>
            </Fragment>
          ))}
          <Button
            variant="ghost"
            icon={ChevronRight}
            aria-label="Next page"
            disabled={page >= last}
            onClick={() => onPage(page + 1)}
          />
        </nav>
      )}
    </div>
  );
}
