import { conditions, terminals, type SimCondition } from './records';
import type { Store } from './store';

function changeCondition(store: Store, id: string, change: (was: SimCondition) => object): void {
  const was = conditions(store).get(id) ?? { silences: [], alerts: [] };
  conditions(store).put(id, { ...was, ...change(was) });
}

export function terminalsOf(store: Store, serviceLineNumber: string) {
  return terminals(store)
    .all()
    .filter((terminal) => terminal.serviceLineNumber === serviceLineNumber);
}

/** A terminal or router sends nothing from `from` until `to`. A silent dish silences its routers. */
export function silenceDevice(store: Store, id: string, from: number, to: number | null = null) {
  changeCondition(store, id, (was) => ({ silences: [...was.silences, { from, to }] }));
}

export function silenceLine(store: Store, number: string, from: number, to: number | null = null) {
  for (const each of terminalsOf(store, number))
    silenceDevice(store, each.userTerminalId, from, to);
}

/** Ends the open silences of a line's terminals. */
export function restoreLine(store: Store, serviceLineNumber: string, at: number): void {
  for (const { userTerminalId } of terminalsOf(store, serviceLineNumber)) {
    changeCondition(store, userTerminalId, (was) => ({
      silences: was.silences.map(({ from, to }) => ({ from, to: to ?? at })),
    }));
  }
}

const DATA_ALERTS = ['data_overage_rate_limited', 'disabled_data_usage_exceeded_quota'];

/** A line that is given more data is no longer limited for the lack of it. */
export function liftDataLimit(store: Store, serviceLineNumber: string): void {
  for (const { userTerminalId: id } of terminalsOf(store, serviceLineNumber)) {
    const alerts = conditions(store).get(id)?.alerts ?? [];
    const kept = alerts.filter((alert) => !DATA_ALERTS.includes(alert));
    if (kept.length < alerts.length) setAlerts(store, id, kept);
  }
}

export function setAlerts(store: Store, terminalId: string, alerts: string[]): void {
  changeCondition(store, terminalId, () => ({ alerts }));
}
