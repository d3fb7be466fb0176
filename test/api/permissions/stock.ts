import { listKits } from '#shared/stock/contracts';
import { terminalsOf } from '../../../infra/simulator/conditions';
import { addSpareKit } from '../../../infra/simulator/demo/spare-kits';

const ownLine = ({ serviceLineNumber }) => ({ serviceLineNumber });

export const rows = {
  listKits: ['field-work'],
  getKitHistory: ['field-work', ({ terminalId }) => ({ terminalId })],
  updateKit: [
    'field-work',
    async ({ portal, terminalId }) => {
      const [{ version }] = (await portal.admin(listKits, { search: terminalId })).items;
      return { terminalId, version, state: 'in_stock' };
    },
  ],
  getDishReplacement: ['field-work', ownLine],
  dropDishReplacement: ['field-work', ownLine],
  replaceDish: [
    'field-work',
    (fixture) => {
      const { store, lines, accountNumber } = fixture.portal;
      const { serviceLineNumber } = lines[17];
      // Remembered, as a repeat of a finished replacement succeeds.
      fixture.replacement ??= {
        serviceLineNumber,
        terminalId: terminalsOf(store, serviceLineNumber)[0].userTerminalId,
        device: addSpareKit(store, 'KIT71000001', accountNumber).kitSerialNumber,
        oldKitState: 'faulty',
      };
      return fixture.replacement;
    },
  ],
};
