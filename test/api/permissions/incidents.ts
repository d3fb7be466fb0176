import { randomUUID } from 'node:crypto';
import { storeIncident } from '../../support/incidents';

const ownIncident = (fixture) =>
  (fixture.incident ??= storeIncident(fixture.portal, fixture.serviceLineNumber));
const about = (fields) => async (fixture) => ({ ...(await ownIncident(fixture)), ...fields() });

export const rows = {
  listIncidents: ['signed-in'],
  getIncident: ['own-line', ownIncident],
  listIncidentLines: ['own-line', ownIncident],
  assignIncident: ['staff', about(() => ({ ownerId: null }))],
  postIncidentUpdate: [
    'staff',
    about(() => ({ requestId: randomUUID(), text: 'Looking into it', audience: 'staff' })),
  ],
  endIncident: ['staff', ownIncident],
};
