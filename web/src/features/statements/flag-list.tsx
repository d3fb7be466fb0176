import { useState } from 'react';
import { Link } from 'react-router-dom';
import { listStatementFlags } from '#shared/statements/contracts';
import type { Flag, StatementMonth } from '#shared/statements/statement';
import { callApi } from '../../lib/api';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { describeFlag } from './wording';

const PAGE_SIZE = 5;

const REMEDIES: Partial<Record<Flag['problem'], [label: string, to: string]>> = {
  unpriced: ['Set a price', `${paths.statements}?tab=prices`],
  no_rate: ['Set a rate', `${paths.statements}?tab=prices`],
  usage_behind: ['Sync usage', paths.dataUsage],
};

const COLUMNS: Column<Flag>[] = [
  {
    header: 'Line',
    cell: (flag) => <LineLink line={flag} />,
  },
  { header: 'Problem', cell: (flag) => <p className="min-w-48">{describeFlag(flag)}</p> },
  {
    header: 'Action',
    align: 'right',
    cell: ({ problem }) => {
      const [label, to] = REMEDIES[problem] ?? [];
      return (
        to && (
          <Link to={to} className="text-accent hover:underline">
            {label}
          </Link>
        )
      );
    },
  },
];

export function FlagList({ month: { month, runId, finalisedBy } }: { month: StatementMonth }) {
  const [page, setPage] = useState(1);
  const flags = useRead(
    listStatementFlags,
    { month, runId, page, limit: PAGE_SIZE },
    { keepPrevious: true },
  );
  return (
    <Card
      title="Flagged Lines"
      description={
        finalisedBy === null
          ? 'Put these right and recalculate, or accept them when you close the month.'
          : 'These were accepted when the month was closed.'
      }
      actions={
        <ExportButton<Flag>
          name={`flagged-lines-${month}`}
          columns={{
            'Service Line': (flag) => flag.serviceLineNumber,
            Name: (flag) => flag.nickname,
            Problem: describeFlag,
          }}
          fetchPage={(paging) => callApi(listStatementFlags, { month, runId, ...paging })}
        />
      }
    >
      <PagedTable
        query={flags}
        errorTitle="Failed to load flagged lines"
        label="Flagged lines"
        columns={COLUMNS}
        rowKey={(flag) => flag.serviceLineNumber + flag.problem + flag.subject}
        empty="No flagged lines"
        noun="flags"
        pageSize={PAGE_SIZE}
        onPaging={(next) => setPage(next.page)}
      />
    </Card>
  );
}
