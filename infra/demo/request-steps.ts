import type { DemoStep } from './demo';

export const requestSteps: DemoStep[] = [];
