import { refreshAdvice } from '#shared/adviser/contracts';
import { listClients } from '#shared/clients/contracts';
import * as rules from '#shared/rules/contracts';
import type { DemoStep } from './demo';

/** A rule that notifies for every line, a client whose lines are topped up, and the first advice. */
export const setRulesAndAdvise: DemoStep = {
  name: 'data-rules',
  async run({ call }) {
    await call(rules.setOrganisationRule, { action: 'notify', atPercent: 95 });
    const client = (await call(listClients, {})).items.at(-1);
    if (client) {
      const { clientId } = client;
      await call(rules.setDataBudget, { clientId, amount: '250', currency: 'USD' });
      await call(rules.setClientRule, {
        clientId,
        action: 'top_up',
        atPercent: 85,
        maxBlocksPerCycle: 3,
      });
    }
    await call(refreshAdvice, {});
  },
};
