import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sendJson } from '../http';
import { defineService, type Service } from '../service';
import { arn } from '../template';
import { baseMapStyle, countries } from './base-map';

const MAP_KEY = 'v1.public.local';

let packedCountries: Buffer | undefined;

/** Amazon Location's map key and style, with an outline map that needs no network. */
export const maps = defineService(
  { 'AWS::Location::APIKey': (id) => ({ Ref: id, KeyArn: arn('geo', `api-key/${id}`) }) },
  (): Service => ({
    aws: {
      geo(call) {
        call.authorize('geo:DescribeKey', arn('geo', `api-key/${basename(call.path)}`));
        return { Key: MAP_KEY };
      },
    },
    http: {
      '/maps/v2/styles/Standard/descriptor'(_request, response, url) {
        if (url.searchParams.get('key') !== MAP_KEY) return sendJson(response, 403, {});
        const scheme = url.searchParams.get('color-scheme') === 'Dark' ? 'dark' : 'light';
        sendJson(response, 200, baseMapStyle(scheme, `${url.origin}/maps/countries.json`));
      },
      '/maps/countries.json'(_request, response) {
        packedCountries ??= gzipSync(JSON.stringify(countries()), { level: 1 });
        response.writeHead(200, {
          'content-type': 'application/json',
          'content-encoding': 'gzip',
          'cache-control': 'max-age=86400',
        });
        response.end(packedCountries);
      },
    },
  }),
);
