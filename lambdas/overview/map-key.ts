import { DescribeKeyCommand, LocationClient } from '@aws-sdk/client-location';
import { optionalSetting, setting } from '../platform/settings';

// An endpoint override is a whole address, with no room for Location's host prefixes.
const location = new LocationClient({
  disableHostPrefix: optionalSetting('AWS_ENDPOINT_URL') !== null,
});

let cachedKey: string | undefined;

/** CloudFormation does not return a map key's value, so it is read from Location. */
export async function mapStyleUrl(colorScheme: 'Dark' | 'Light'): Promise<string> {
  const describe = new DescribeKeyCommand({ KeyName: setting('MAP_KEY_NAME') });
  cachedKey ??= (await location.send(describe)).Key;
  const query = new URLSearchParams({ key: cachedKey ?? '', 'color-scheme': colorScheme });
  return `${setting('MAPS_ENDPOINT')}/v2/styles/Standard/descriptor?${query}`;
}
