import { terminalsOf } from '../../infra/simulator/conditions';
import { routerConfigs } from '../../infra/simulator/router-endpoints';

/** The simulator's side of the first router on the line at a position. */
export function simulatedRouters(portal) {
  const routersAt = (position) =>
    terminalsOf(portal.store, portal.lines[position].serviceLineNumber)[0].routers;
  const configAt = (position) => routerConfigs(portal.store).get(routersAt(position)[0].configId);
  return {
    routersAt,
    configAt,
    routerAt: (position) => routersAt(position)[0].routerId,
    documentAt: (position) => JSON.parse(configAt(position).routerConfigJson),
  };
}
