export const isAcknowledged = ({ status }) => status >= 200 && status < 300;
/** The caller was told that nothing happened. */
export const isRefused = ({ status }) => status >= 400 && status < 500;

/** How many effects a write may have had, given the answer to each time that it was sent. */
export function allowedEffects(...calls) {
  if (calls.some(isAcknowledged)) return [1];
  return calls.every(isRefused) ? [0] : [0, 1];
}

export const statusesOf = (calls) => calls.map((call) => call.status).join();

export const auditRows = (items, action) =>
  items.filter((item) => item.pk === 'AUDIT' && item.action === action);

/** The number in `/service-lines/{number}/…`. */
export const lineIn = (path) => path.split('/')[2];

/** The calls that took effect at Starlink, whether or not their reply arrived. */
export const takenByStarlink = (portal, method, path) =>
  portal.starlinkCalls.filter(
    (call) => call.method === method && path.test(call.path) && call.reply.status < 300,
  );
