import type { DemoStep } from './demo';

export const catalogSteps: DemoStep[] = [];
