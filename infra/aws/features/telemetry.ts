import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

export function addTelemetry(scope: Construct, { backbone, background }: Parts): void {
  // Most runs find no finished hour. An hourly schedule could fire just before one finishes, and
  // charts would then read two hours of blocks.
  background.scheduleJob('telemetry-roll-up', Duration.minutes(5));

  new PortalFunction(scope, 'telemetry-import', {
    backbone,
    needs: ['main-table:read', 'telemetry-table'],
    timeout: Duration.minutes(1),
  });
}
