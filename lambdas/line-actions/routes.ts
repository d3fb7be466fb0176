import { conflict } from '#shared/api/errors';
import { changePackage } from '#shared/catalog/contracts';
import * as contracts from '#shared/line-actions/contracts';
import { rebootRouter, rebootTerminal, setIpPolicy } from '#shared/telemetry/contracts';
import { previewCommand, previewLive } from '../line-commands/preview';
import { runCommand } from '../line-commands/run-command';
import { requireLine } from '../lines/line-access';
import { lineRoute } from '../lines/line-route';
import { loadFleet } from '../lines/read-model';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { describePlan } from './line-plan';

export const lineActionRoutes = [
  lineRoute(contracts.getLinePlan, async (line, _, caller) => {
    return describePlan(starlinkForUser(line.accountNumber, caller), line);
  }),

  route(contracts.previewLineCommand, async ({ serviceLineNumbers, command, isLive }, caller) => {
    if (isLive) {
      const line = await requireLine(caller, serviceLineNumbers[0] ?? '');
      return { items: [await previewLive(caller, line, command)] };
    }
    const { linesByNumber } = await loadFleet();
    const numbers = [...new Set(serviceLineNumbers)];
    const lines = numbers.flatMap((number) => linesByNumber.get(number) ?? []);
    const previews = await previewCommand(caller, lines, command);
    const byNumber = new Map(previews.map((preview) => [preview.serviceLineNumber, preview]));
    const missing = { plan: null, problem: 'Service line not found' };
    return {
      items: numbers.map(
        (number) => byNumber.get(number) ?? { serviceLineNumber: number, ...missing },
      ),
    };
  }),

  route(contracts.topUpLine, async ({ serviceLineNumber, purchaseId, shown, count }, caller) => {
    const terms = { orderId: purchaseId, shown };
    await runCommand(caller, serviceLineNumber, { type: 'top_up', count }, terms);
    return {};
  }),

  route(contracts.setRecurringData, async (input, caller) => {
    const { serviceLineNumber, purchaseId, shown, blocks, applyNow } = input;
    const command = { type: 'set_recurring_data', blocks, applyNow } as const;
    await runCommand(caller, serviceLineNumber, command, { orderId: purchaseId, shown });
    return {};
  }),

  route(changePackage, async (input, caller) => {
    const { serviceLineNumber, changeId, productId, recurringDataBlocks, applies } = input;
    const command = { type: 'change_package', productId, blocks: recurringDataBlocks } as const;
    const terms = { orderId: changeId, shown: { ...input.shown, applies } };
    const { plan } = await runCommand(caller, serviceLineNumber, command, terms);
    // Whichever timing was asked for is true of a package that the line already has.
    return { applies: plan.isUnchanged && plan.applies === 'now' ? applies : plan.applies };
  }),

  route(contracts.setOverage, async ({ serviceLineNumber, isOptedIn }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'set_overage', isOptedIn });
    return {};
  }),

  route(contracts.renameLine, async ({ serviceLineNumber, nickname }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'rename', nickname });
    return {};
  }),

  route(contracts.endService, async ({ serviceLineNumber, shown, ...terms }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'cancel', ...terms }, { shown });
    return {};
  }),

  route(contracts.resumeService, async (input, caller) => {
    const { serviceLineNumber, purchaseId, shown, blocks } = input;
    const command = { type: 'resume', blocks: blocks.length > 0 ? blocks : undefined } as const;
    const terms = { orderId: purchaseId, shown };
    const { plan } = await runCommand(caller, serviceLineNumber, command, terms);
    if (plan.isUnchanged) throw conflict('This line is not cancelled');
    return {};
  }),

  route(rebootTerminal, async ({ serviceLineNumber, terminalId }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'reboot_terminal', terminalId });
    return {};
  }),

  route(rebootRouter, async ({ serviceLineNumber, routerId }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'reboot_router', routerId });
    return {};
  }),

  route(setIpPolicy, async ({ serviceLineNumber, publicIp }, caller) => {
    await runCommand(caller, serviceLineNumber, { type: 'set_ip_policy', publicIp });
    return { publicIp };
  }),
];
