import { PREVIEW_PAGE_SIZE, type BatchPreview, type PreviewLine } from '#shared/batches/preview';
import { formatMoney, type Money } from '#shared/money/money';
import { counted, formatCount, formatUtcDate } from '../../lib/format';
import { Badge } from '../../ui/badge';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Notice } from '../../ui/notice';
import { Stat, StatGrid } from '../../ui/stat';
import { LINES_SHOWN, linesShown } from './lines-shown';

export function formatPrice(price: Money[] | null): string {
  if (!price) return 'Not known';
  return price.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ');
}

function dateOf({ isSkipped, effectiveAt }: PreviewLine): string {
  if (isSkipped) return '';
  return effectiveAt ? formatUtcDate(effectiveAt) : 'Next bill date';
}

const COLUMNS: Column<PreviewLine>[] = [
  { header: 'Line', cell: (line) => line.nickname ?? line.serviceLineNumber },
  {
    header: 'Effect',
    cell: ({ isSkipped, effect, warning }) => (
      <>
        {isSkipped && <Badge tone="warn">Skipped</Badge>} {effect}
        {warning && <div className="font-medium">{warning}</div>}
      </>
    ),
  },
  { header: 'Cost', align: 'right', cell: (line) => formatPrice(line.price) },
  { header: 'Date', align: 'right', cell: dateOf },
];

function describeTiming({ changeCount, nowCount, lastEffectiveAt }: BatchPreview) {
  if (nowCount === changeCount) return { when: 'Now', note: undefined };
  const last = lastEffectiveAt ? `The last on ${formatUtcDate(lastEffectiveAt)}` : undefined;
  return {
    when: nowCount > 0 ? `${formatCount(nowCount)} now, the rest later` : 'On bill dates',
    note: last,
  };
}

function CostStat({ preview: { totals, per, unpricedCount } }: { preview: BatchPreview }) {
  if (totals.length === 0 && unpricedCount === 0) return null;
  const unpriced =
    unpricedCount > 0 ? `, without ${counted(unpricedCount, 'line')} of unknown price` : '';
  return (
    <Stat
      label={per === 'month' ? 'New monthly cost' : 'Total cost'}
      note={`From Starlink, before tax${unpriced}`}
    >
      {formatPrice(totals) || 'Not known'}
    </Stat>
  );
}

interface Props {
  preview: BatchPreview;
  /** How many rows the preview has, over all its pages. */
  total: number;
  fetchLines(page: number): Promise<PreviewLine[]>;
}

export function BulkPreview({ preview, total, fetchLines }: Props) {
  const { changeCount, skipCount, warnCount, lines } = preview;
  const { when, note } = describeTiming(preview);
  return (
    <>
      <StatGrid>
        <Stat label="Lines to change" note={skipCount > 0 && `${formatCount(skipCount)} skipped`}>
          {formatCount(changeCount)}
        </Stat>
        <CostStat preview={preview} />
        {changeCount > 0 && (
          <Stat label="Takes effect" note={note}>
            {when}
          </Stat>
        )}
      </StatGrid>
      {warnCount > 0 && (
        <Notice tone="warn" title={`Check ${counted(warnCount, 'line')} first`}>
          Lines with a warning are at the top of the list, and are not skipped.
        </Notice>
      )}
      <div className="max-h-72 overflow-y-auto">
        <DataTable
          label="Effect on each line"
          columns={COLUMNS}
          rows={linesShown(lines)}
          rowKey={(_, position) => String(position)}
          empty="No lines"
        />
      </div>
      {total > LINES_SHOWN && (
        <div className="flex items-center justify-between gap-2 text-muted">
          Showing {LINES_SHOWN} of {formatCount(total)}. The export has them all.
          <ExportButton<PreviewLine>
            name="preview"
            limit={PREVIEW_PAGE_SIZE}
            fetchPage={async ({ page }) => ({ items: await fetchLines(page), total })}
            columns={{
              'Service Line': (line) => line.serviceLineNumber,
              Nickname: (line) => line.nickname,
              Skipped: (line) => (line.isSkipped ? 'Yes' : 'No'),
              Effect: (line) => line.effect,
              Warning: (line) => line.warning ?? '',
              Cost: (line) => formatPrice(line.price),
              Date: dateOf,
            }}
          />
        </div>
      )}
    </>
  );
}
