import type { DemoStep } from './demo';

export const statementSteps: DemoStep[] = [];
