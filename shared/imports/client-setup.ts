import { readAmount } from '#shared/money/read-amount';
import { saveBillingProfile } from '#shared/organisation/contracts';
import { inviteUser } from '#shared/users/contracts';

export type SetupField =
  | 'legalName'
  | 'billingAddress'
  | 'taxNumber'
  | 'currency'
  | 'taxRate'
  | 'termsDays'
  | 'billingEmails'
  | 'users';

type Cells = (field: SetupField | 'name') => string;

const profileSchema = saveBillingProfile.input.omit({ clientId: true });

function addressesIn(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

/** A row asks for a billing profile by giving a currency or a tax rate. */
function readProfile(value: Cells) {
  if (!value('currency') && !value('taxRate')) return null;
  const rate = readAmount(value('taxRate').replace(/ ?%$/, ''));
  // A workbook stores a cell that shows 15% as 0.15.
  const isRate =
    'amount' in rate && (!/^0\.\d*[1-9]/.test(rate.amount) || value('taxRate').endsWith('%'));
  if (!isRate) return { error: `Write the tax rate "${value('taxRate')}" in percent, such as 15.` };
  const parsed = profileSchema.safeParse({
    legalName: value('legalName') || value('name'),
    address: value('billingAddress'),
    taxNumber: value('taxNumber'),
    currency: value('currency').toUpperCase(),
    taxRate: rate.amount,
    termsDays: value('termsDays') ? Number(value('termsDays').replace(/net|days/gi, '')) : null,
    billingEmails: value('billingEmails') ? addressesIn(value('billingEmails')) : undefined,
  });
  if (parsed.success) return { profile: parsed.data };
  return { error: `Billing profile: ${parsed.error.issues[0]?.message}` };
}

/** What a row sets up once its client exists. */
export function readSetup(value: Cells) {
  const read = readProfile(value);
  const users = addressesIn(value('users').toLowerCase());
  const invalid = users.find((email) => !inviteUser.input.shape.email.safeParse(email).success);
  const error = read?.error ?? (invalid ? `"${invalid}" is not an e-mail address.` : null);
  const profile = read?.profile;
  return { error, setup: profile || users.length > 0 ? { profile, users } : undefined };
}

export type ClientSetup = NonNullable<ReturnType<typeof readSetup>['setup']>;
