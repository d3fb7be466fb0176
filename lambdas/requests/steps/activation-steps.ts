import { fold } from '#shared/api/search';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { MINUTE } from '#shared/time/durations';
import { auditCommand } from '../../audit/audit-log';
import { assignLine } from '../../assignments/assignments';
import { findClient } from '../../clients/client-store';
import { runOpenLine } from '../../line-commands/run-command';
import type { Line } from '../../lines/line';
import { loadFleet } from '../../lines/read-model';
import { Cache } from '../../platform/cache';
import { announce } from '../../platform/events';
import { storeRouterConfigId } from '../../routers/fleet-routers';
import { replaceUsedKitWifi } from '../../routers/used-kit';
import { starlinkLineSchema } from '../../starlink/fleet-resources';
import { assignConfig, fetchDefaultConfigId } from '../../starlink/router-resources';
import { applyOverageChoice } from './overage-choice';
import { checkProduct } from './product-check';
import { purchase } from './purchase';
import { refreshedLine, requireStillOpen } from './recheck';
import { asRequest, runInStep } from './run-in-step';
import { secureKit } from './secure-kit';
import { actorOfRun, auditEntry, known, lineOf, notYet } from './step';
import type { StepHandler, StepRun } from './step';

function activationOf({ request: { message } }: StepRun) {
  return known(message.type === 'activation' ? message : null);
}

/** Billing starts here. The address belongs to this request alone, so any line on it is its line. */
export const createServiceLine: StepHandler = async (run) => {
  const { accountNumber, requestId, facts } = run.request;
  const { productId, kitId, recurringDataBlocks, clientId } = activationOf(run);
  const blocks = recurringDataBlocks ?? [];
  const addressReferenceId = known(facts.addressReferenceId);
  const dataPoolId = activationOf(run).dataPoolId ?? undefined;
  const command = { type: 'open_line', addressReferenceId, productId, blocks, dataPoolId } as const;
  const beforeOrder = async () => {
    await checkProduct(run, productId, blocks);
    await secureKit(run, kitId, { lineRequested: true });
  };
  const owner = { accountNumber, clientId: clientId ?? null };
  const subject = { type: 'request', id: requestId };
  const order = await purchase(run, (orderId) =>
    asRequest(run, (caller, options) =>
      runOpenLine(caller, owner, command, {
        ...options,
        orderId,
        beforeOrder,
        subject,
        isLineFresh: true,
      }),
    ),
  );
  const serviceLineNumber = known(order.serviceLineNumber);
  return { facts: { serviceLineNumber, lineRequested: false }, note: serviceLineNumber };
};

/** The kit was secured before billing began, but may have been corrected or taken since. */
export const findKit: StepHandler = async (run) => {
  const { terminalId } = await secureKit(run, activationOf(run).kitId);
  return { note: terminalId };
};

export const attachKit: StepHandler = async (run) => {
  const { terminalId } = known(run.request.facts.kits?.[0]);
  // Before the dish can use any data. The last step reads the choice back.
  const isOptedIn = activationOf(run).isOptedIn ?? false;
  await runInStep(run, { type: 'set_overage', isOptedIn }, { isLineFresh: true });
  const orderId = `attach#${run.request.reference}#${terminalId}`;
  await runInStep(run, { type: 'attach', device: terminalId }, { orderId });
  return {};
};

/** Starlink's search is fuzzy and may run to many pages, so the stored fleet covers for the rest. */
async function linesNamed(run: StepRun, nickname: string): Promise<string[]> {
  const search = {
    method: 'GET',
    path: '/service-lines',
    query: { searchString: nickname },
  } as const;
  const [listed, fleet] = await Promise.all([
    run.starlink.page(search, starlinkLineSchema, 0),
    loadFleet(),
  ]);
  const wanted = fold(nickname);
  const numbers = [...listed.items, ...fleet.lines]
    .filter((line) => fold(line.nickname ?? '') === wanted)
    .map((line) => line.serviceLineNumber);
  return [...new Set(numbers)].filter((number) => number !== lineOf(run).serviceLineNumber);
}

export const nameLine: StepHandler = async (run) => {
  const nickname = activationOf(run).serviceLineName;
  const others = await linesNamed(run, nickname);
  await runInStep(run, { type: 'rename', nickname }, { isLineFresh: true });
  if (others.length === 0) return {};
  const duplicateServiceLines = others.slice(0, 20);
  return { duplicationWarning: { nickname, duplicateCount: others.length, duplicateServiceLines } };
};

async function assignClient(run: StepRun, line: Line): Promise<string> {
  const { clientId } = activationOf(run);
  if (!clientId) return 'No client was given.';
  const client = await findClient(clientId);
  if (!client) return 'Its client has been deleted, so the line is unassigned.';
  if (line.clientId && line.clientId !== clientId) return 'Staff have given it to another client.';
  if (!line.clientId) await assignLine(line.serviceLineNumber, client, actorOfRun(run));
  return `Assigned to ${client.name}.`;
}

/** A burst of requests shares one answer, as it does one product listing. */
const defaultConfigs = new Cache<string | null>(5 * MINUTE);

/** Also replaces whatever config a used kit's router still has from its last site. */
async function assignDefaultConfig(run: StepRun, line: Line): Promise<string> {
  const routerIds = line.terminals.flatMap((each) => each.routers.map((router) => router.routerId));
  if (routerIds.length === 0) return 'Starlink lists no router for the kit.';
  const configId = await defaultConfigs.get(line.accountNumber, () =>
    fetchDefaultConfigId(run.starlink),
  );
  if (!configId) {
    const acting = { starlink: run.starlink, actor: actorOfRun(run) };
    const replacement = await replaceUsedKitWifi(acting, line.serviceLineNumber, routerIds);
    if (!replacement) return 'The account has no default router config.';
    return `Router config ${replacement} assigned in place of another client's.`;
  }
  const entry = auditEntry(run, 'router.config_assigned', { after: { configId, routerIds } });
  await auditCommand(entry, () => assignConfig(run.starlink, configId, routerIds));
  await storeRouterConfigId(line.serviceLineNumber, routerIds, configId, Date.now());
  return `Router config ${configId} assigned.`;
}

export const configureTerminal: StepHandler = async (run) => {
  const line = await refreshedLine(run);
  await requireStillOpen(run, line);
  const wanted = normaliseDeviceId(known(run.request.facts.kits?.[0]).terminalId);
  if (!line.terminals.some((each) => normaliseDeviceId(each.terminalId) === wanted)) {
    throw notYet('Starlink accepted the kit, but does not show it on the line');
  }
  const notes = [
    await assignClient(run, line),
    await applyOverageChoice(run, line, activationOf(run).isOptedIn ?? false),
    await assignDefaultConfig(run, line),
  ];
  const clientIds = [activationOf(run).clientId ?? null];
  await announce(['lines', 'clients', 'history', 'routers', 'terminals'], { clientIds });
  return { note: notes.join(' ') };
};
