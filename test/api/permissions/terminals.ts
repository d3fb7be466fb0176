import { addKits } from '#shared/terminals/contracts';
import { addSpareKit } from '../../../infra/simulator/demo/spare-kits';
import { terminalsOf } from '../../../infra/simulator/conditions';

const ownLine = ({ serviceLineNumber }) => ({ serviceLineNumber });

export const rows = {
  listSubscriptions: ['field-work'],
  listSpareTerminals: ['field-work', ownLine],
  listRemovedTerminals: ['field-work', ownLine],
  addTerminal: [
    'field-work',
    ({ portal, accountNumber }) => ({
      serviceLineNumber: portal.lines[4].serviceLineNumber,
      device: addSpareKit(portal.store, 'KIT73000001', accountNumber).kitSerialNumber,
    }),
  ],
  removeTerminal: [
    'field-work',
    (fixture) => {
      const { serviceLineNumber } = fixture.portal.lines[15];
      // Remembered, as the first call that succeeds takes it off the line.
      fixture.removable ??= terminalsOf(fixture.portal.store, serviceLineNumber)[0];
      return { serviceLineNumber, terminalId: fixture.removable.userTerminalId };
    },
  ],
  addKits: ['staff', ({ accountNumber }) => ({ kits: 'KIT73000002', accountNumber })],
  getKitBatch: [
    'staff',
    async ({ portal, accountNumber }) => {
      const { batchId } = await portal.admin(addKits, { kits: 'none', accountNumber });
      return { batchId };
    },
  ],
  listKitAdditions: ['staff'],
};
