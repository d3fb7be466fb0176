import type { Store } from '../store';

export function addDemoRouterConfigs(_store: Store, _accountNumber: string): void {}
