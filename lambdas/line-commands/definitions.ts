import type { Permission } from '#shared/access/permissions';
import { may, type Principal } from '#shared/access/principal';
import { ApiError } from '#shared/api/errors';
import type { CommandOf, LineCommand } from '#shared/line-commands/commands';
import type { Command } from './command';
import { attach } from './commands/attach';
import { changePackage } from './commands/change-package';
import { setOverage, setRecurringData, topUp } from './commands/data';
import { detach, finishDetach } from './commands/detach';
import { joinPool } from './commands/join-pool';
import { rebootRouter, rebootTerminal } from './commands/reboot';
import { cancel, resume } from './commands/service';
import { rename, setIpPolicy } from './commands/settings';

const COMMANDS: { [Type in LineCommand['type']]: Command<CommandOf<Type>> } = {
  top_up: topUp,
  set_overage: setOverage,
  set_recurring_data: setRecurringData,
  change_package: changePackage,
  join_pool: joinPool,
  cancel,
  resume,
  rename,
  set_ip_policy: setIpPolicy,
  reboot_terminal: rebootTerminal,
  reboot_router: rebootRouter,
  attach,
  detach,
  finish_detach: finishDetach,
};

export function definitionOf({ type }: LineCommand): Command<LineCommand> {
  return COMMANDS[type];
}

export function requirePermission(caller: Principal, { permission }: { permission: Permission }) {
  if (!may(caller, permission)) {
    throw new ApiError(403, 'forbidden', 'You do not have permission to do this');
  }
}
