import { balancesOf } from '#shared/ledger/ledger';
import { sumOf, toAmount } from '#shared/money/money';
import type { BuyerStanding } from '#shared/purchases/limits';
import { monthAt } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { readLedger } from '../ledger/ledger-store';
import { organisationToday } from '../organisation/organisation-store';
import { buyingLimits, type Purchase } from './purchase-store';
import { purchasesIn } from './settle';

export function spentOn(purchases: Purchase[], currency: string): string {
  const counted = purchases.filter((each) => each.counted.currency === currency);
  return toAmount(sumOf(counted.map((each) => each.counted.amount)), currency);
}

/** Read consistently, as it decides money. */
export async function readStanding(
  clientId: string,
  serviceLineNumber: string,
): Promise<BuyerStanding> {
  const [limits, ledger, today, bought] = await Promise.all([
    buyingLimits.get({ clientId }),
    readLedger(clientId),
    organisationToday(),
    purchasesIn(clientId, monthAt(Date.now())),
  ]);
  const ofLine = bought.filter((each) => each.serviceLineNumber === serviceLineNumber);
  return {
    limits,
    isOverdue: balancesOf(ledger, today).some(({ overdue }) => Number(overdue) > 0),
    spent: limits ? spentOn(bought, limits.currency) : '0',
    blocksOfLine: ofLine.reduce((sum, each) => sum + each.blocks, 0),
    isLineInDoubt: ofLine.some(
      ({ status, at }) => status === 'unconfirmed' && Date.parse(at) > Date.now() - DAY,
    ),
  };
}
