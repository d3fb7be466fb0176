import sirv from 'sirv';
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
  (): Service => {
    const serve = sirv(WEB_DIR, {
      dev: true,
      etag: true,
      single: true,
      ignores: false,
    });
    const serveFile = sirv(WEB_DIR, { maxAge: 31_536_000, immutable: true });
    return {
      http: {
        '/': (request, response) => serve(request, response),
        '/assets/': (request, response) => serveFile(request, response),
      },
    };
  },
);
