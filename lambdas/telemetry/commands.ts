import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { isSameDevice } from '#shared/fleet/ids';
import { actorOf, auditCommand } from '../audit/audit-log';
import type { DeviceLink, Line } from '../lines/line';
import { changeLine } from '../lines/line-store';
import { announce } from '../platform/events';
import { starlinkForUser, type StarlinkClient } from '../starlink/client';
import { fetchTerminals } from '../starlink/fleet-resources';

const REBOOT_PATHS = { terminal: '/user-terminals', router: '/routers' };

function auditEntry(caller: Principal, line: Line, action: AuditAction) {
  const subject = { type: 'line', id: line.serviceLineNumber };
  return { actor: actorOf(caller), action, subject, accountNumber: line.accountNumber };
}

/** The stored line can be a sync behind, and a device that has moved may be serving someone else. */
async function confirmStillOnLine(
  starlink: StarlinkClient,
  line: Line,
  kind: DeviceLink['kind'],
  deviceId: string,
) {
  const { serviceLineNumber } = line;
  const listed = await fetchTerminals(starlink, { serviceLineNumbers: serviceLineNumber });
  const ids = listed
    .filter((terminal) => terminal.serviceLineNumber === serviceLineNumber)
    .flatMap(({ userTerminalId, routers }) => [
      userTerminalId,
      ...(routers ?? []).map((router) => router.routerId),
    ]);
  if (!ids.some((id) => isSameDevice(id, deviceId))) {
    throw conflict(`Starlink no longer lists this ${kind} on this service line`);
  }
}

/** `deviceId` is as Starlink listed it. */
export async function reboot(
  caller: Principal,
  line: Line,
  kind: DeviceLink['kind'],
  deviceId: string,
): Promise<void> {
  const starlink = starlinkForUser(line.accountNumber, caller);
  const entry = {
    ...auditEntry(caller, line, `${kind}.rebooted`),
    after: { [`${kind}Id`]: deviceId },
  };
  await auditCommand(entry, async () => {
    await confirmStillOnLine(starlink, line, kind, deviceId);
    const path = `${REBOOT_PATHS[kind]}/${encodeURIComponent(deviceId)}/reboot`;
    await starlink.send({ method: 'POST', path });
  });
  await announce(['history'], { clientIds: [line.clientId] });
}

export async function changeIpPolicy(
  caller: Principal,
  line: Line,
  publicIp: boolean,
): Promise<void> {
  const { serviceLineNumber } = line;
  const entry = {
    ...auditEntry(caller, line, 'line.ip_policy_changed'),
    before: { publicIp: line.publicIp },
    after: { publicIp },
  };
  await auditCommand(entry, () =>
    starlinkForUser(line.accountNumber, caller).send({
      method: 'PUT',
      path: `/service-lines/${encodeURIComponent(serviceLineNumber)}/public-ip`,
      body: { publicIp },
      repeatable: true,
    }),
  );
  // The new `observedAt` stops a listing that was read before the command from undoing it.
  const { clientId } = await changeLine(serviceLineNumber, (stored) => ({
    line: { ...stored, publicIp, observedAt: Date.now() },
    writes: [],
  }));
  await announce(['lines', 'history'], { clientIds: [clientId] });
}
