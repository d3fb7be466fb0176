import { formatMoney, type Money } from '#shared/money/money';
import type { SuspensionCase } from './contracts';

export function amountsText(amounts: Money[]): string {
  return amounts.map(({ amount, currency }) => formatMoney(amount, currency)).join(' and ');
}

export function sitesText({ sites }: SuspensionCase): string {
  return sites.length === 1 ? '1 site' : `${sites.length} sites`;
}

export function chargesText({ monthlyCost }: SuspensionCase): string {
  const amount = monthlyCost.length > 0 ? ` ${amountsText(monthlyCost)} a month` : '';
  return `Starlink goes on charging${amount} while service is suspended.`;
}
