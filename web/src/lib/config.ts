import { API_PREFIX } from '#shared/api/operation';
import { getWebConfig, type WebConfig } from '#shared/system/contracts';

let loaded: WebConfig | undefined;

/** The app is built once for every deployment, so it learns its settings when it starts. */
export async function loadConfig(): Promise<WebConfig> {
  const response = await fetch(API_PREFIX + getWebConfig.path);
  if (!response.ok)
    throw new Error(`The portal's settings could not be loaded (${response.status})`);
  loaded = getWebConfig.output.parse(await response.json());
  return loaded;
}

export function config(): WebConfig {
  if (!loaded) throw new Error('The configuration is missing');
  return loaded;
}
