import { useState } from 'react';
import type { AskKind } from '#shared/asks/ask';
import type { LineDetail } from '#shared/fleet/contracts';
import type { Fix } from '#shared/verdict/contracts';
import { useCan, useCanFor } from '../../lib/session';
import { AskDialog } from '../../widgets/asks/ask-dialog';
import { BuyDataDialog, useBuyLabel } from '../../widgets/purchases/buy-data-dialog';

interface Offered {
  label: string;
  disabled?: boolean;
  onSelect(): void;
}

type Fixes = Partial<Record<Fix['action'], Offered>>;

/** What a user who cannot change a line may buy or ask for. Render `dialog` to show it. */
export function useLineAsks(line: LineDetail) {
  const isStaff = useCan('fleet:read');
  const mayDecide = useCan('requests:manage');
  const mayAsk = useCanFor('asks:make', line.clientId) && !mayDecide;
  const buyLabel = useBuyLabel(line);
  const [opened, open] = useState<{ kind: AskKind; note?: string } | 'buy' | null>(null);
  const onClose = () => open(null);

  function forCustomer(): { items: Offered[]; fixes: Fixes } {
    const disabled = !line.active;
    const ask = (label: string, kind: AskKind) => ({
      label,
      disabled,
      onSelect: () => open({ kind }),
    });
    const buy = { label: buyLabel ?? '', disabled, onSelect: () => open('buy') };
    const fault = ask('Report a Fault', 'fault');
    const plan = ask('Request a Plan Change', 'plan_change');
    const move = ask('Request a Move', 'move');
    return {
      items: [buy, fault, plan, move, ask('Request Cancellation', 'cancellation')],
      fixes: {
        top_up: buy,
        // Such a plan has no top-ups, and overage is staff's to switch on.
        opt_in: plan,
        change_package: plan,
        move,
        replace_dish: fault,
        add_dish: fault,
        check_account: fault,
        contact: fault,
      },
    };
  }

  function forStaff(): { items: Offered[]; fixes: Fixes } {
    const ask = (kind: AskKind, note?: string) => ({
      label: 'Ask an Admin',
      onSelect: () => open({ kind, note }),
    });
    return {
      items: [ask('other')],
      fixes: {
        top_up: ask('top_up'),
        change_package: ask('plan_change'),
        move: ask('move'),
        opt_in: ask('other', 'Please opt this line in to overage.'),
        resume: ask('other', 'Please resume this line.'),
        replace_dish: ask('other', 'Please replace the dish.'),
        add_dish: ask('other', 'Please add a terminal to this line.'),
        settle_account: ask('other', "Please review this line's suspension."),
        check_account: ask('other', 'Please check the Starlink account, which is disabled.'),
        check_collection: ask('other', 'Please check the collection of telemetry.'),
      },
    };
  }

  const offers = isStaff ? forStaff : forCustomer;
  const none: ReturnType<typeof offers> = { items: [], fixes: {} };
  return {
    ...(mayAsk ? offers() : none),
    dialog:
      opened === 'buy' ? (
        <BuyDataDialog {...{ line, onClose }} />
      ) : (
        opened && <AskDialog {...opened} {...{ line, onClose }} />
      ),
  };
}
