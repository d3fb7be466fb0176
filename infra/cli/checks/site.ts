import { messageOf } from '#shared/api/errors';
import { API_PREFIX } from '#shared/api/operation';
import { getWebConfig } from '#shared/system/contracts';
import { examine, failure, ok, type Finding, type Verdict } from '#shared/system/findings';
import { SECOND } from '#shared/time/durations';

const CONFIG_PATH = API_PREFIX + getWebConfig.path;
const REWRITES = 'Look at Rewrites and redirects in the Amplify console, and deploy again.';
const HEADERS = 'Redeploy the branch in the Amplify console, which applies its custom headers.';

const visit = (url: string) => fetch(url, { signal: AbortSignal.timeout(15 * SECOND) });

async function readConfig(origin: string) {
  const response = await visit(origin + CONFIG_PATH);
  return getWebConfig.output.safeParse(await response.json().catch(() => null)).data;
}

async function judgePage(url: string, apiOrigin: string): Promise<Verdict> {
  const response = await visit(url);
  if (!response.ok || !(await response.text()).includes('id="root"')) {
    return failure(`It answers ${response.status}, without the portal's page`, REWRITES);
  }
  const policy = response.headers.get('content-security-policy');
  if (!policy) return failure('It has no Content-Security-Policy', HEADERS);
  if (apiOrigin !== new URL(url).origin && !policy.includes(apiOrigin)) {
    return failure(`Its Content-Security-Policy does not allow ${apiOrigin}`, HEADERS);
  }
  return ok('It loads, with its Content-Security-Policy');
}

async function judgeApi(apiOrigin: string): Promise<Verdict> {
  const { status } = await visit(`${apiOrigin}${API_PREFIX}/me`);
  if (status === 401) return ok('It asks for a token');
  return failure(`It answers ${status} without a token`, "Read the API's access log.");
}

function unreachable(error: unknown): Verdict {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return failure(
    `It cannot be reached: ${messageOf(cause)}`,
    'Check the address. A custom domain needs the DNS records that the Amplify console lists.',
  );
}

/** What a browser gets from the portal before anyone signs in. */
export async function examineSite(origin: string): Promise<Finding[]> {
  const check = origin + CONFIG_PATH;
  try {
    const config = await readConfig(origin);
    if (!config) return [{ check, ...failure("It does not give the portal's settings", REWRITES) }];
    const pages = [`${origin}/`, `${origin}/clients`].map((url) =>
      examine(url, () => judgePage(url, config.apiOrigin), unreachable),
    );
    const api = examine('API', () => judgeApi(config.apiOrigin), unreachable);
    return [
      { check, ...ok("It gives the portal's settings") },
      ...(await Promise.all([...pages, api])),
    ];
  } catch (error) {
    return [{ check, ...unreachable(error) }];
  }
}
