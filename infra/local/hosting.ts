import type { IncomingMessage, ServerResponse } from 'node:http';
import sirv from 'sirv';
import { securityHeaders } from '../aws/security-headers';
import { localSettings } from '../aws/settings';
import { WEB_DIR } from '../build/paths';
import { defineService, type Service } from './service';
import { plainName } from './template';

/** In place of Amplify Hosting: the built web app, and its page for every route. */
export const hosting = defineService(
  {
    'AWS::Amplify::App': (id) => ({ Ref: id, AppId: id, DefaultDomain: 'localhost' }),
    'AWS::Amplify::Branch': (id) => ({ Ref: id, BranchName: 'main' }),
    'Custom::AmplifyAssetDeployment': plainName,
  },
  ({ origin, environment }): Service => {
    const headers = securityHeaders({
      services: [origin.replace('http:', 'ws:')],
      logoUrl: environment.LOGO_URL ?? localSettings.logoUrl,
      analyticsUrl: environment.ANALYTICS_URL ?? localSettings.analyticsUrl,
    });
    const serving = (options: Parameters<typeof sirv>[1]) => {
      const serve = sirv(WEB_DIR, options);
      return (request: IncomingMessage, response: ServerResponse) => {
        for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
        serve(request, response);
      };
    };
    return {
      http: {
        '/': serving({ dev: true, etag: true, single: true, ignores: false }),
        '/assets/': serving({ maxAge: 31_536_000, immutable: true }),
      },
    };
  },
);
