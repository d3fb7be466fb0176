const rule = { action: 'none', atPercent: 80 };
const ofLine = ({ serviceLineNumber }) => ({ serviceLineNumber });

let clients = 0;
async function newClient({ portal }) {
  const { clientId } = await portal.addClient(`Ruled ${++clients}`);
  return { clientId };
}

export const rows = {
  listDataRules: ['field-work'],
  pauseDataRules: ['admin', () => ({ isPaused: false })],
  setOrganisationRule: ['admin', () => rule],
  setClientRule: ['admin', async (fixture) => ({ ...(await newClient(fixture)), ...rule })],
  setLineRule: ['admin', (fixture) => ({ ...ofLine(fixture), ...rule })],
  removeDataRule: ['admin', () => ({ scope: 'organisation', id: 'all' })],
  getLineRule: ['field-work', ofLine],
  previewDataRule: ['field-work', (fixture) => ({ ...ofLine(fixture), ...rule })],
  listDataBudgets: ['field-work'],
  setDataBudget: [
    'admin',
    async (fixture) => ({ ...(await newClient(fixture)), amount: '100', currency: 'USD' }),
  ],
  removeDataBudget: ['admin', newClient],
};
