import { accountSchema, type Account } from '#shared/accounts/contracts';
import { toIso } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { EXISTS } from '../platform/tables';

type Description = Pick<Account, 'name' | 'regionCode' | 'suspensions'>;

const accounts = defineEntity({
  name: 'Starlink account',
  pk: 'ACCOUNTS',
  sk: '{accountNumber}',
  schema: accountSchema,
  bound: "Starlink's description of the account",
});

export function listAccounts(): Promise<Account[]> {
  return accounts.query({});
}

export function saveConnectedAccount(accountNumber: string, description: Description) {
  return accounts.update(
    { accountNumber },
    `SET #name = :name, #regionCode = :regionCode, #suspensions = :suspensions,
      #accountNumber = :accountNumber, #credentialsSavedAt = :now,
      #syncedAt = if_not_exists(#syncedAt, :never)`,
    { values: { ...description, accountNumber, now: toIso(Date.now()), never: null } },
  );
}

export function saveSyncedAccount(accountNumber: string, description: Description) {
  const { name, regionCode, suspensions } = description;
  const syncedAt = toIso(Date.now());
  return accounts.set(
    { accountNumber },
    { name, regionCode, suspensions, syncedAt },
    { condition: EXISTS },
  );
}
