import type { DemoStep } from './demo';

export const telemetrySteps: DemoStep[] = [];
