import { systemPrincipal } from '#shared/access/principal';
import { MINUTE } from '#shared/time/durations';
import { runCommand } from '../../lambdas/line-commands/run-command';
import { boughtTopUps } from '../../lambdas/line-commands/top-ups';

/** For `runAsJob`: runs commands on a line as a rule would, and says what billing then sees. */
export async function handler({ serviceLineNumber, commands }) {
  const outcomes = [];
  for (const { orderId, ...command } of commands) {
    const options = { orderId, deadline: Date.now() + MINUTE };
    const order = await runCommand(
      systemPrincipal('Test rule'),
      serviceLineNumber,
      command,
      options,
    );
    outcomes.push(order.outcome);
  }
  return { outcomes, topUps: await boughtTopUps(serviceLineNumber) };
}
