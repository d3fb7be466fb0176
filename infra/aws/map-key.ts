import { Stack } from 'aws-cdk-lib';
import { CfnAPIKey } from 'aws-cdk-lib/aws-location';
import { Construct } from 'constructs';
import type { PortalFunction } from './portal-function';

export function mapsOrigin(region: string): string {
  return `https://maps.geo.${region}.amazonaws.com`;
}

/** A key that fetches map tiles and nothing else, and only for the portal's own pages. */
export class MapKey extends Construct {
  constructor(
    scope: Construct,
    id: string,
    props: { appOrigins: string[]; reader: PortalFunction },
  ) {
    super(scope, id);
    const { region, partition, stackName } = Stack.of(this);
    const key = new CfnAPIKey(this, 'Key', {
      keyName: `${stackName}-map`,
      noExpiry: true,
      // Without these, Location refuses to change or delete a key that was used lately.
      forceUpdate: true,
      forceDelete: true,
      restrictions: {
        allowActions: ['geo-maps:GetTile'],
        allowResources: [`arn:${partition}:geo-maps:${region}::provider/default`],
        allowReferers: props.appOrigins.map((origin) => `${origin}/*`),
      },
    });
    props.reader.allow(['geo:DescribeKey'], key.attrKeyArn);
    props.reader.lambda.addEnvironment('MAP_KEY_NAME', key.ref);
    props.reader.lambda.addEnvironment('MAPS_ENDPOINT', mapsOrigin(region));
  }
}
