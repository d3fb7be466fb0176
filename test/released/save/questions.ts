import { API_PREFIX, toHttpRequest } from '#shared/api/operation';
import { operations } from '#shared/api/operations';
import { terminalsOf } from '../../../infra/simulator/conditions';
import { ADMIN } from '../../support/portal';
import { callOn } from './business';

/** These describe the code and the host, not the data. */
const NOT_ASKED = ['getOpenApi', 'getWebConfig', 'getMapStyles'];
const ASKED_BY_A_CLIENT = ['getMe', 'listOwnClients', 'listLines', 'listAttention'];

/** Every read of the API, as `EMAIL PATH`, about things that exist. */
export async function questionsFor(portal, left) {
  const call = callOn(portal);
  const { serviceLineNumber } = portal.lines[0];
  const [{ userTerminalId: terminalId, routers }] = terminalsOf(portal.store, serviceLineNumber);
  const { clientId } = await call('getLine', { serviceLineNumber });
  const { finalisedMonth: month, deliveryId, kitBatch, topUps, packageChanges, removal } = left;
  const usual = { serviceLineNumber, terminalId, clientId, month, deliveryId, ...routers[0] };
  const ofLine = ({ serviceLineNumber }) => ({ serviceLineNumber });
  const types = ['activation', 'unlocking', 'address_change'].map((type) => ({ type }));
  const lists = await Promise.all(types.map((type) => call('listRequests', type)));
  const { openMonth } = await call('listStatementMonths');
  const inputs = {
    listRequests: types,
    getRequest: lists.flatMap(({ items }) => items.map(({ requestId }) => ({ requestId }))),
    getKitBatch: [{ batchId: kitBatch.batchId }],
    getLinePlan: Object.values(topUps).map(ofLine),
    getLinePackage: Object.values(packageChanges).map(ofLine),
    listRemovedTerminals: [portal.lines[11], removal].map(ofLine),
    getTelemetryChart: ['1h', '7d', '30d'].map((range) => ({ range })),
    listStatementRows: [month, openMonth].map((each) => ({ month: each, limit: 1000 })),
    listStatementFlags: [{ month: openMonth }],
    listAuditLog: [{ limit: 200 }],
    listAttention: [{}, { snoozed: true }],
  };
  const reads = operations.filter(({ method, id }) => method === 'GET' && !NOT_ASKED.includes(id));
  return reads.flatMap((operation) => {
    const named = Object.entries(usual).filter(([name]) => operation.path.includes(`{${name}}`));
    const askers = ASKED_BY_A_CLIENT.includes(operation.id) ? ['client@example.com'] : [];
    return (inputs[operation.id] ?? [{}]).flatMap((input) => {
      const { path } = toHttpRequest(operation, { ...Object.fromEntries(named), ...input });
      return [ADMIN, ...askers].map((email) => `${email} ${path.replace(API_PREFIX, '')}`);
    });
  });
}
