import { LoaderCircle } from 'lucide-react';
import type { LineDetail } from '#shared/fleet/contracts';
import { endingDate } from '../../features/line-actions/action-dialog';
import { ActionMenu } from '../../ui/action-menu';
import { Badge } from '../../ui/badge';
import { useLineActions } from './use-line-actions';

export function LineActionsMenu({ line }: { line: LineDetail }) {
  const { actions, asks, isOpening, dialog } = useLineActions(line);
  const items = [
    actions.topUp,
    actions.recurringData,
    actions.overage,
    actions.changePackage,
    actions.replaceDish,
    actions.addDish,
    actions.move,
    actions.mobility,
    actions.rename,
    actions.hours,
    actions.maintenance,
    actions.resume,
    actions.cancel,
    ...asks.items,
  ].filter((offered) => offered !== false);

  return (
    <>
      {line.active && line.endDate && <Badge tone="warn">Ends on {endingDate(line.endDate)}</Badge>}
      {isOpening && (
        <LoaderCircle role="img" aria-label="Loading" className="size-4 animate-spin" />
      )}
      {items.length > 0 && <ActionMenu label="Line Actions" showLabel items={items} />}
      {dialog}
    </>
  );
}
