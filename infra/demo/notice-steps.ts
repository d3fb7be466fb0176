import type { DemoStep } from './demo';

export const noticeSteps: DemoStep[] = [];
