import * as z from 'zod';
import type { StarlinkClient } from './client';
import { failedWith, StarlinkError } from './errors';
import { optionalText } from './fleet-resources';

const CONFIGS = '/routers/configs';

export const configSchema = z.object({
  configId: z.string().trim().min(1),
  nickname: optionalText,
  /** Holds WiFi passwords in clear text, so it is never stored or logged. */
  routerConfigJson: optionalText,
});
export type StarlinkConfig = z.infer<typeof configSchema>;

export interface ConfigBody {
  nickname: string | null;
  routerConfigJson: string;
}

function configPath(configId: string): string {
  return `${CONFIGS}/${encodeURIComponent(configId)}`;
}

export function fetchRouter(starlink: StarlinkClient, routerId: string) {
  return starlink.content(
    { method: 'GET', path: `/routers/${encodeURIComponent(routerId)}` },
    z.object({ userTerminalId: optionalText, configId: optionalText }),
  );
}

export function fetchConfig(starlink: StarlinkClient, configId: string) {
  return starlink.content({ method: 'GET', path: configPath(configId) }, configSchema);
}

export function fetchConfigPage(starlink: StarlinkClient, page: number) {
  return starlink.page({ method: 'GET', path: CONFIGS }, configSchema, page);
}

export async function fetchDefaultConfigId(starlink: StarlinkClient): Promise<string | null> {
  const schema = z.object({ configId: optionalText }).nullish();
  const content = await starlink.content({ method: 'GET', path: `${CONFIGS}/default` }, schema);
  return content?.configId ?? null;
}

/** A refusal may quote the config, and its reason goes on to the user and the audit log. */
async function hidingPasswords<Result>(body: ConfigBody, call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (error) {
    if (!failedWith(error, 'refused')) throw error;
    let { message } = error;
    for (const [, escaped] of body.routerConfigJson.matchAll(/"password":"((?:[^"\\]|\\.)+)"/g)) {
      for (const form of [escaped, JSON.parse(`"${escaped}"`)])
        message = message.replaceAll(form, '***');
    }
    throw new StarlinkError(error.failure, message, error.starlinkStatus);
  }
}

/** Sent once: Starlink has no way to delete a duplicate. Resolves to the new id. */
export async function createConfig(starlink: StarlinkClient, body: ConfigBody): Promise<string> {
  const call = starlink.content({ method: 'POST', path: CONFIGS, body }, configSchema);
  return (await hidingPasswords(body, call)).configId;
}

export async function replaceConfig(starlink: StarlinkClient, configId: string, body: ConfigBody) {
  await hidingPasswords(
    body,
    starlink.send({ method: 'PUT', path: configPath(configId), body, repeatable: true }),
  );
}

/** All or nothing. A null `configId` leaves the routers without a config. */
export async function assignConfig(
  starlink: StarlinkClient,
  configId: string | null,
  routerIds: string[],
) {
  const body = { configId, routerIds };
  await starlink.send({ method: 'PUT', path: `${CONFIGS}/assign`, body, repeatable: true });
}
