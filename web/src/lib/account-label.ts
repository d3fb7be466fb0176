export function accountLabel(account: { accountNumber: string; name: string | null }): string {
  return account.name ? `${account.name} (${account.accountNumber})` : account.accountNumber;
}
