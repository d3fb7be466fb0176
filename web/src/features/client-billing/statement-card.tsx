import { useState } from 'react';
import type { ClientAccount } from '#shared/receivables/contracts';
import { addMonths } from '#shared/statements/calendar';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import { PdfButton } from '../../widgets/documents/pdf-button';

const PERIODS = [
  { value: '3', label: 'Last 3 months' },
  { value: '12', label: 'Last 12 months' },
  { value: 'all', label: 'From the start' },
];

export function StatementCard({ clientId, currencies, today }: ClientAccount) {
  const [period, setPeriod] = useState('12');
  const [chosen, setCurrency] = useState('');
  const currency = currencies.includes(chosen) ? chosen : currencies[0];
  if (!currency) return null;
  const from = period === 'all' ? undefined : `${addMonths(today.slice(0, 7), -Number(period))}-01`;
  return (
    <Card
      title="Statement of Account"
      description="Every invoice, credit note and payment, with the balance after each."
    >
      <div className="flex flex-wrap gap-2">
        <Select label="Period" value={period} options={PERIODS} onChange={setPeriod} />
        {currencies.length > 1 && (
          <Select
            label="Currency"
            value={currency}
            options={currencies.map((each) => ({ value: each, label: each }))}
            onChange={setCurrency}
          />
        )}
        <PdfButton statementOf={{ clientId, currency, from }} />
      </div>
    </Card>
  );
}
