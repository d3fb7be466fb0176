import { useState } from 'react';
import {
  saveAccountingCodes,
  SYSTEM_LABELS,
  taxLabel,
  type Codes,
  type System,
} from '#shared/accounting-export/contracts';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

interface Props {
  system: System;
  codes: Codes | null;
  /** Rates and exemptions to ask about, beside those that have a code. */
  taxes: string[];
  onClose(): void;
}

const DATE_ORDERS = [
  { value: 'day_first', label: 'Day first (31/12/2030)' },
  { value: 'month_first', label: 'Month first (12/31/2030)' },
];

function initialCodes({ codes, taxes }: Props): Codes {
  const { account = '', taxCodes = [], dateOrder = 'day_first' } = codes ?? {};
  const added = [...new Set(taxes)].filter((tax) => !taxCodes.some((each) => each.tax === tax));
  return {
    account,
    dateOrder,
    taxCodes: [...taxCodes, ...added.map((tax) => ({ tax, code: '' }))],
  };
}

export function CodesDialog(props: Props) {
  const { system, onClose } = props;
  const [initial] = useState(() => initialCodes(props));
  const form = useForm(saveAccountingCodes, {
    initial: { system, ...initial },
    success: 'Codes saved',
    onDone: onClose,
  });
  const name = SYSTEM_LABELS[system];
  return (
    <FormDialog
      form={form}
      title={`${name} Codes`}
      description={`Write each exactly as ${name} shows it. A tax goes by its name there.`}
      submitLabel="Save Codes"
      onClose={onClose}
    >
      <TextInput
        form={form}
        name="account"
        label={system === 'xero' ? 'Sales Account Code' : 'Product or Service'}
      />
      {initial.taxCodes.map(({ tax }, position) => (
        <TextInput key={tax} form={form} name={`taxCodes.${position}.code`} label={taxLabel(tax)} />
      ))}
      <SelectInput form={form} name="dateOrder" label="Dates" options={DATE_ORDERS} />
    </FormDialog>
  );
}
