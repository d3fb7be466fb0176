import { gigabytesOf, type Product } from '#shared/catalog/product';
import { formatMoney } from '#shared/money/money';
import type { Order } from '../line-commands/order-store';

export const PURCHASES = ['top_up', 'set_recurring_data', 'change_package', 'resume', 'open_line'];

function topUpText({ plan }: Order, products: Product[]): string {
  const block = products.find(({ topUp }) => topUp?.productId === plan.productId)?.topUp;
  const count = plan.count ?? 1;
  if (!block) return `Top-up of ${count} ${count === 1 ? 'block' : 'blocks'}`;
  return `Top-up of ${(count * gigabytesOf(block)).toLocaleString('en-US')} GB`;
}

/** Names what was asked for and not that it was done, as an order may be refused or unconfirmed. */
export function titleOf(order: Order, products: Product[]): string {
  const { after = {} } = order.change;
  const product = products.find(({ productId }) => productId === order.plan.productId);
  const packageName = product?.name ?? 'another package';
  const titles: Record<string, string> = {
    top_up: topUpText(order, products),
    set_overage: `Automatic top-up ${after.isOptedIn ? 'on' : 'off'}`,
    set_recurring_data: 'Change of recurring data',
    change_package: `Package change to ${packageName}`,
    join_pool: 'Move to a data pool',
    cancel: 'Cancellation of service',
    resume: 'Resumption of service',
    open_line: 'Activation',
    rename: `New name: ${String(after.nickname)}`,
    set_ip_policy: `Public IP ${after.publicIp ? 'on' : 'off'}`,
    reboot_terminal: 'Dish reboot',
    reboot_router: 'Router reboot',
    attach: 'Addition of a dish',
    detach: 'Removal of a dish',
    finish_detach: 'Last step of removing a dish',
  };
  return titles[order.type] ?? 'Change at Starlink';
}

function costText({ plan, outcome }: Order): string | null {
  if (!plan.price?.length || outcome === 'refused') return null;
  const amounts = plan.price.map(({ amount, currency }) => formatMoney(amount, currency));
  return `Starlink's price: ${amounts.join(' + ')}${plan.per === 'month' ? ' a month' : ''}.`;
}

export function detailOf(order: Order, { showsCost }: { showsCost: boolean }): string | undefined {
  const { kits, applies, effectiveAt } = order.plan;
  const serials = kits.map((kit) => kit.kitSerial ?? kit.terminalId).join(', ');
  const isDeferred = applies === 'next_bill_date' && order.outcome !== 'refused';
  const sentences = [
    serials && `Kit ${serials}.`,
    isDeferred && `From ${effectiveAt?.slice(0, 10) ?? 'the next bill date'}.`,
    showsCost && costText(order),
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
