import { checkHealth } from '../health/health-check';
import { lambdaHandler } from '../platform/handler';

export const handler = lambdaHandler(checkHealth);
