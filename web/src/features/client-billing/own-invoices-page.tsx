import { Fragment } from 'react';
import { Link } from 'react-router-dom';
import { formatMoney } from '#shared/money/money';
import { getClientAccount, type ClientAccount } from '#shared/receivables/contracts';
import { formatUtcDate } from '../../lib/format';
import { forClient, paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { buttonClass } from '../../ui/button';
import { QueryState } from '../../ui/query-state';
import { Stat, StatGrid } from '../../ui/stat';
import { OwnClientPage } from '../../widgets/clients/own-client-page';
import { Documents } from './documents';
import { HowToPay } from './how-to-pay';
import { StatementCard } from './statement-card';

function Balances({ balances, openInvoices, today }: ClientAccount) {
  if (balances.length === 0) return null;
  const nextDueIn = (currency: string) =>
    openInvoices
      .filter((invoice) => invoice.currency === currency && invoice.dueDate >= today)
      .map((invoice) => invoice.dueDate)
      .sort()[0];
  return (
    <StatGrid>
      {balances.map(({ currency, owed, overdue }) => {
        const nextDue = nextDueIn(currency);
        return (
          <Fragment key={currency}>
            <Stat
              label={Number(owed) < 0 ? 'In credit' : 'To pay'}
              note={nextDue && `Next due on ${formatUtcDate(nextDue)}`}
            >
              {formatMoney(owed.replace('-', ''), currency)}
            </Stat>
            <Stat label="Overdue" tone={Number(overdue) > 0 ? 'bad' : undefined}>
              {formatMoney(overdue, currency)}
            </Stat>
          </Fragment>
        );
      })}
    </StatGrid>
  );
}

function Account({ clientId }: { clientId: string }) {
  return (
    <QueryState
      query={useRead(getClientAccount, { clientId })}
      errorTitle="Failed to load the account"
    >
      {(account) => (
        <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
          <div className="grid grid-cols-1 gap-4">
            <Balances {...account} />
            <Documents account={account} />
          </div>
          <div className="grid grid-cols-1 gap-4">
            <HowToPay {...account} />
            <StatementCard {...account} />
          </div>
        </div>
      )}
    </QueryState>
  );
}

export function OwnInvoicesPage() {
  return (
    <OwnClientPage
      title="Invoices"
      permission="invoices:read"
      actions={(clientId) =>
        clientId && (
          <Link to={forClient(paths.purchases, clientId)} className={buttonClass()}>
            Purchases
          </Link>
        )
      }
    >
      {(clientId) => <Account key={clientId} clientId={clientId} />}
    </OwnClientPage>
  );
}
