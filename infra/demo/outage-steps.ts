import type { DemoStep } from './demo';

export const outageSteps: DemoStep[] = [];
