import { Random, seedOf } from '../random';
import { terminals, type SimTerminal } from '../records';
import type { Store } from '../store';
import { newTerminal } from './fleet';

/** A kit on no line. With no account it is new in its box, and any account may add it. */
export function addSpareKit(
  store: Store,
  kitSerialNumber: string,
  accountNumber: string | null = null,
): SimTerminal {
  const kit = {
    ...newTerminal(new Random(seedOf(kitSerialNumber)), 1),
    kitSerialNumber,
    accountNumber,
  };
  return terminals(store).put(kit.userTerminalId, kit);
}

/** KIT00000001 to KIT00000005 are on the account; KIT00000006 to KIT00000020 are new. */
export function addDemoSpareKits(store: Store, accountNumber: string): void {
  for (let number = 1; number <= 20; number++) {
    addSpareKit(store, `KIT${String(number).padStart(8, '0')}`, number <= 5 ? accountNumber : null);
  }
}
