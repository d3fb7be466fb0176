import { describe, expect, it } from 'vitest';
import { toHttpRequest } from '#shared/api/operation';
import { getRequest } from '#shared/requests/contracts';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ connected: false });

describe('a value that API Gateway would not pass on in a path', () => {
  it('is kept out of the path by the web app', () => {
    const pathOf = (requestId) => toHttpRequest(getRequest, { requestId }).path;
    expect(pathOf('crm/7')).toBe('/api/v1/requests/-?requestId=crm%2F7');
    expect(pathOf('crm 7')).toBe('/api/v1/requests/crm%207');
  });

  it('is read from the query or body where the path has a dash, and only there', async () => {
    const { clientId } = await portal.addClient('Example Farms');
    const status = async (method, path, body) =>
      (await portal.request(ADMIN, method, path, body)).status;
    expect(await status('GET', `/clients/-?clientId=${clientId}`)).toBe(200);
    expect(await status('PUT', '/clients/-', { clientId, name: 'Example Mills' })).toBe(200);
    expect(await status('GET', `/clients/other?clientId=${clientId}`)).toBe(404);
    expect(await status('GET', '/clients/-')).toBe(404);
  });
});
