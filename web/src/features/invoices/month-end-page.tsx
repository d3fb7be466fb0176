import * as z from 'zod';
import { isOpen } from '#shared/jobs/job';
import { addMonths, monthName } from '#shared/statements/calendar';
import { listStatementMonths } from '#shared/statements/contracts';
import { useAddressState } from '../../lib/address-state';
import { useRead } from '../../lib/queries';
import { Select } from '../../ui/controls';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { SendAllButton } from '../../widgets/documents/send-all-button';
import { CloseMonth, type Months } from './close-month';
import { MonthReview } from './month-review';

const addressSchema = z.object({ month: z.string().catch(''), batch: z.string().catch('') });

function MonthEnd({ months }: { months: Months }) {
  const [address, setAddress] = useAddressState(addressSchema);
  const finalised = months.items.filter((each) => each.finalisedBy).map((each) => each.month);
  const next = months.openMonth ?? addMonths(months.currentMonth, -1);
  const offered = next < months.currentMonth ? [next, ...finalised] : finalised;
  const month = offered.find((each) => each === address.month) ?? offered[0] ?? next;
  return (
    <>
      <div>
        <Select
          label="Month"
          value={month}
          options={offered.map((value) => ({ value, label: monthName(value) }))}
          onChange={(value) => setAddress({ month: value, batch: '' })}
        />
      </div>
      {finalised.includes(month) ? (
        <MonthReview key={month} month={month} />
      ) : (
        <CloseMonth month={month} months={months} onStarted={() => setAddress({ month })} />
      )}
    </>
  );
}

export function MonthEndPage() {
  const pollMs = (data: Months | undefined) => (data?.job && isOpen(data.job) ? 1000 : false);
  const query = useRead(listStatementMonths, {}, { pollMs });
  return (
    <Page
      actions={<SendAllButton />}
      title="Month End"
      description="Close the month, look it over, then issue and send its invoices."
    >
      <QueryState query={query} errorTitle="Failed to load the months">
        {(months) => <MonthEnd months={months} />}
      </QueryState>
    </Page>
  );
}
