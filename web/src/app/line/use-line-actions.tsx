import { useState, type ComponentType } from 'react';
import { changePackage } from '#shared/catalog/contracts';
import { addMaintenance, setSchedule } from '#shared/downtime/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { setLineMobility } from '#shared/positions/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { replaceDish } from '#shared/stock/contracts';
import { addTerminal } from '#shared/terminals/contracts';
import { PackageDialog } from '../../features/catalog/package-dialog';
import { MaintenanceDialog } from '../../features/downtime/maintenance-dialog';
import { ScheduleDialog } from '../../features/downtime/schedule-dialog';
import { usePlanActions } from '../../features/line-actions/use-plan-actions';
import { MobilityDialog } from '../../features/positions/mobility-dialog';
import { NewRequestDialog } from '../../features/requests/new-request-dialog';
import { ReplaceDish } from '../../features/stock/replace-dish';
import { AddTerminalDialog } from '../../features/terminals/add-terminal-dialog';
import { useCanCall } from '../../lib/session';
import { useLineAsks } from './use-line-asks';

interface DialogProps {
  line: LineDetail;
  onClose(): void;
}

function MoveDialog({ line: { serviceLineNumber }, onClose }: DialogProps) {
  return <NewRequestDialog type="address_change" {...{ serviceLineNumber, onClose }} />;
}

/** All that the user can do to a line or ask for, for the menu and the verdict. Render `dialog` to show it. */
export function useLineActions(line: LineDetail) {
  const plan = usePlanActions(line);
  const asks = useLineAsks(line);
  const [opened, open] = useState<{ Dialog: ComponentType<DialogProps> } | null>(null);
  const action = (label: string, Dialog: ComponentType<DialogProps>, isPossible = true) => ({
    label,
    disabled: !line.active || !isPossible,
    onSelect: () => open({ Dialog }),
  });
  const hasDish = line.terminals.length > 0;
  const isBare = !hasDish && line.status !== 'suspended';

  return {
    actions: {
      ...plan.actions,
      changePackage: useCanCall(changePackage) && action('Change Package', PackageDialog),
      replaceDish: useCanCall(replaceDish) && action('Replace Dish', ReplaceDish, hasDish),
      hours: useCanCall(setSchedule) && action('Operating Hours', ScheduleDialog),
      maintenance: useCanCall(addMaintenance) && action('Plan Maintenance', MaintenanceDialog),
      addDish: useCanCall(addTerminal) && isBare && action('Add Terminal', AddTerminalDialog),
      mobility: useCanCall(setLineMobility) && action('Fixed or Moving', MobilityDialog),
      move: useCanCall(submitRequest) && action('Move', MoveDialog),
    },
    asks,
    isOpening: plan.isOpening,
    dialog: (
      <>
        {plan.dialog}
        {asks.dialog}
        {opened && <opened.Dialog line={line} onClose={() => open(null)} />}
      </>
    ),
  };
}

export type LineActions = ReturnType<typeof useLineActions>;
