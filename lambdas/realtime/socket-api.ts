import {
  ApiGatewayManagementApiClient,
  DeleteConnectionCommand,
  GoneException,
  PostToConnectionCommand,
} from '@aws-sdk/client-apigatewaymanagementapi';
import type { Hint } from '#shared/realtime/contracts';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { setting } from '../platform/settings';

const gateway = new ApiGatewayManagementApiClient({
  ...AWS_TIMEOUTS,
  endpoint: setting('SOCKET_URL').replace(/^ws/, 'http'),
});

async function wasOpen(call: Promise<unknown>): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (error instanceof GoneException) return false;
    throw error;
  }
}

/** Resolves to false if the socket is not open. */
export function sendHint(ConnectionId: string, hint: Hint): Promise<boolean> {
  const Data = JSON.stringify(hint);
  return wasOpen(gateway.send(new PostToConnectionCommand({ ConnectionId, Data })));
}

export async function closeSocket(ConnectionId: string): Promise<void> {
  await wasOpen(gateway.send(new DeleteConnectionCommand({ ConnectionId })));
}
