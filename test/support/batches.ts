/** Runs `act` in place of the first write of the result at `position`. The item itself has been done. */
export function atResult(portal, position, act) {
  const place = `#${String(position).padStart(6, '0')}"`;
  const interceptor = (call, proceed) => {
    const text = JSON.stringify(call.input) ?? '';
    const isResult = text.includes('TransactItems') && text.includes('BATCH_RESULT#');
    if (!isResult || !text.includes(place)) return proceed();
    portal.host.interceptors.delete(interceptor);
    return act(proceed);
  };
  portal.host.interceptors.add(interceptor);
}
