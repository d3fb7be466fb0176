import { CfnOutput, Duration } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { PortalFunction } from '../portal-function';
import type { Parts } from './parts';

/** `starlink-portal doctor` invokes this, so that the Starlink credentials never leave AWS. */
export function addDoctor(scope: Construct, { backbone, signIn }: Parts): void {
  const doctor = new PortalFunction(scope, 'doctor', {
    backbone,
    // It writes only the count of its Starlink calls.
    needs: ['main-table', 'starlink'],
    timeout: Duration.minutes(1),
  });
  signIn.allowManagingUsers(doctor, ['AdminGetUser']);
  new CfnOutput(scope, 'DoctorFunctionName', { value: doctor.lambda.functionName });
}
