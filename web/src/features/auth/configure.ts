import { Amplify } from 'aws-amplify';
import type { WebConfig } from '#shared/system/contracts';

export function configureAuth({ userPoolId, userPoolClientId, userPoolEndpoint }: WebConfig): void {
  Amplify.configure({
    Auth: {
      Cognito: { userPoolId, userPoolClientId, userPoolEndpoint: userPoolEndpoint ?? undefined },
    },
  });
}
