import type { BoughtTopUp } from './cost';
import type { SoldTopUp } from './line-orders';

/** One block that Starlink reports, and when it says that it was bought, if it does. */
export interface Unit {
  at: number | undefined;
}

/**
 * Finds each sale's blocks among those reported, so that no block is billed both ways. A sale that
 * Starlink never confirmed gets only blocks that no confirmed purchase explains.
 */
export function matchSales<Each extends Unit>(
  units: Each[],
  sales: SoldTopUp[],
  confirmed: BoughtTopUp[],
) {
  const isConfirmed = (sale: SoldTopUp) =>
    sale.isConfirmed || confirmed.some(({ orderId }) => orderId === sale.orderId);
  const sure = sales.filter(isConfirmed);
  const others = confirmed.filter(({ orderId }) => !sure.some((sale) => sale.orderId === orderId));
  let unexplained = [...sure, ...others].reduce((left, { count }) => left - count, units.length);
  const doubted = sales.filter((sale) => {
    if (isConfirmed(sale) || sale.count > unexplained) return false;
    unexplained -= sale.count;
    return true;
  });

  let rest = units;
  const sold = [...sure, ...doubted].flatMap((sale) => {
    const distance = ({ at }: Unit) => Math.abs((at ?? sale.at) - sale.at);
    const own = rest.toSorted((a, b) => distance(a) - distance(b)).slice(0, sale.count);
    rest = rest.filter((unit) => !own.includes(unit));
    return own.length > 0 ? [{ sale, units: own }] : [];
  });
  return { sold, rest };
}
