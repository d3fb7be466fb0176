import { Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

export function addTelemetry(scope: Construct, { backbone }: Parts): void {
  new PortalFunction(scope, 'telemetry-import', {
    backbone,
    needs: ['main-table:read', 'telemetry-table'],
    timeout: Duration.minutes(1),
  });
}
