import { accountSchema, type Account } from '#shared/accounts/contracts';
import { toIso } from '#shared/time/durations';
import { EXISTS, mainTable } from '../platform/tables';

type Description = Pick<Account, 'name' | 'regionCode' | 'suspensions'>;

const SET_DESCRIPTION = 'SET #name = :name, #regionCode = :regionCode, #suspensions = :suspensions';

function keyOf(accountNumber: string) {
  return { pk: 'ACCOUNTS', sk: accountNumber };
}

export function listAccounts(): Promise<Account[]> {
  return mainTable.query({ pk: 'ACCOUNTS' }, accountSchema);
}

export async function saveConnectedAccount(accountNumber: string, description: Description) {
  const saved = await mainTable.update(
    keyOf(accountNumber),
    `${SET_DESCRIPTION}, #accountNumber = :accountNumber, #credentialsSavedAt = :now,
      #syncedAt = if_not_exists(#syncedAt, :never)`,
    { values: { ...description, accountNumber, now: toIso(Date.now()), never: null } },
  );
  return accountSchema.parse(saved);
}

export async function saveSyncedAccount(accountNumber: string, description: Description) {
  await mainTable.update(keyOf(accountNumber), `${SET_DESCRIPTION}, #syncedAt = :now`, {
    condition: EXISTS,
    values: { ...description, now: toIso(Date.now()) },
  });
}
