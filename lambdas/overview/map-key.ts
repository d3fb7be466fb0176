import { DescribeKeyCommand, LocationClient } from '@aws-sdk/client-location';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import { optionalSetting, setting } from '../platform/settings';

// An endpoint override is a whole address, with no room for Location's host prefixes.
const location = new LocationClient({
  ...AWS_TIMEOUTS,
  disableHostPrefix: optionalSetting('AWS_ENDPOINT_URL') !== null,
});

const keys = new Cache<string>(HOUR);

/** CloudFormation does not return a map key's value, so it is read from Location. */
function mapKey(): Promise<string> {
  const KeyName = setting('MAP_KEY_NAME');
  const load = async () => (await location.send(new DescribeKeyCommand({ KeyName }))).Key ?? '';
  return keys.get(KeyName, load);
}

export async function mapStyleUrl(colorScheme: 'Dark' | 'Light'): Promise<string> {
  const query = new URLSearchParams({ key: await mapKey(), 'color-scheme': colorScheme });
  return `${setting('MAPS_ENDPOINT')}/v2/styles/Standard/descriptor?${query}`;
}
