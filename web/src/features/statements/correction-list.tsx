import { useState } from 'react';
import type * as z from 'zod';
import type { StatementMonth } from '#shared/statements/statement';
import { decideCorrections, listCorrections } from '#shared/statements/terms-contracts';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { formatAmount, formatPeriod } from './wording';

type Row = z.output<typeof listCorrections.output>['items'][number];
type Decision = NonNullable<Row['decision']>;

const LABELS = { accepted: 'Accept', dismissed: 'Dismiss' };
const DECISIONS = ['accepted', 'dismissed'] as const;

function Standing({ decision, isIncluded }: Row) {
  if (decision === null) return <Badge tone="warn">Undecided</Badge>;
  if (decision === 'dismissed')
    return <Badge>{isIncluded ? 'Dismissed: recalculate' : 'Dismissed'}</Badge>;
  return <Badge tone="good">{isIncluded ? 'On this statement' : 'On the next calculation'}</Badge>;
}

function Changes({ changes }: Row) {
  return changes.map((change, position) => (
    <p key={position} className="min-w-48">
      {`${change.clientName}, ${change.description}: ${Number(change.amount) > 0 ? '+' : ''}${formatAmount(change)}`}
    </p>
  ));
}

export function CorrectionList({ month: { month, finalisedBy } }: { month: StatementMonth }) {
  const [{ page, pageSize }, setPaging] = useState({ page: 1, pageSize: 10 });
  const [search, setSearch] = useState('');
  const corrections = useRead(
    listCorrections,
    { month, search, page, limit: pageSize },
    { keepPrevious: true },
  );
  const decide = useCommand(decideCorrections, { failure: 'Failed to save the decision' });
  const buttonFor = (rows: Row[], decision: Decision, label: string) => (
    <Button
      key={decision}
      disabled={decide.isPending}
      onClick={() =>
        decide.mutate({ month, decision, correctionIds: rows.map((row) => row.correctionId) })
      }
    >
      {label}
    </Button>
  );
  const choicesOf = (row: Row) =>
    row.isIncluded && finalisedBy !== null ? [] : DECISIONS.filter((each) => each !== row.decision);
  const columns: Column<Row>[] = [
    { header: 'Line', cell: (row) => <LineLink line={row} showsNumber /> },
    { header: 'Cycle', cell: formatPeriod },
    { header: 'Change', cell: (row) => <Changes {...row} /> },
    { header: 'Status', cell: (row) => <Standing {...row} /> },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <div className="flex justify-end gap-2">
          {choicesOf(row).map((decision) => buttonFor([row], decision, LABELS[decision]))}
        </div>
      ),
    },
  ];
  const undecided = corrections.data?.items.filter((row) => row.decision === null) ?? [];
  return (
    <Card
      title="Corrections"
      description="An earlier version billed these cycles, and today they work out differently. No client is charged or credited until you accept."
      actions={
        undecided.length > 1 &&
        DECISIONS.map((each) =>
          buttonFor(undecided, each, `${LABELS[each]} These ${undecided.length}`),
        )
      }
    >
      <SearchBox value={search} placeholder="Search corrections..." onChange={setSearch} />
      <PagedTable
        query={corrections}
        errorTitle="Failed to load corrections"
        label="Corrections"
        columns={columns}
        rowKey={(row) => row.correctionId}
        empty="No corrections match your search"
        noun="corrections"
        pageSize={pageSize}
        onPaging={(next) => setPaging(next)}
      />
    </Card>
  );
}
