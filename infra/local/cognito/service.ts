import { join } from 'node:path';
import * as z from 'zod';
import { answerAwsJson, sendJson } from '../http';
import { defineService, dispatch, type AwsCall, type Service } from '../service';
import { arn, REGION } from '../template';
import { adminActions } from './admin';
import { ownAccountActions } from './own-account';
import { recoveryActions } from './recovery';
import { SignInFlows } from './sign-in';
import { Tokens } from './tokens';
import { Triggers } from './triggers';
import { POOL_ID, UserStore } from './user-store';

const POOL_ARN = arn('cognito-idp', `userpool/${POOL_ID}`);
export const CLIENT_ID = 'localwebclient000000000000';

const poolSchema = z.object({
  Policies: z.object({ PasswordPolicy: z.object({ MinimumLength: z.int() }) }),
  LambdaConfig: z.record(z.string(), z.string()),
  AdminCreateUserConfig: z.object({
    AllowAdminCreateUserOnly: z.boolean(),
    InviteMessageTemplate: z.object({ EmailSubject: z.string(), EmailMessage: z.string() }),
  }),
});
const clientSchema = z.object({
  AccessTokenValidity: z.int(),
  WriteAttributes: z.array(z.string()).optional(),
  ExplicitAuthFlows: z.array(z.string()),
});

export const cognito = defineService(
  {
    'AWS::Cognito::UserPool': () => ({ Ref: POOL_ID, Arn: POOL_ARN }),
    'AWS::Cognito::UserPoolClient': () => ({ Ref: CLIENT_ID }),
  },
  (host) => {
    const { template, dataDir, clock } = host;
    const [userPool] = template.resources('AWS::Cognito::UserPool', poolSchema);
    const [client] = template.resources('AWS::Cognito::UserPoolClient', clientSchema);
    if (!userPool || !client) throw new Error('The template has no user pool with a client');
    const { Policies, LambdaConfig, AdminCreateUserConfig: creation } = userPool.properties;

    const { MinimumLength } = Policies.PasswordPolicy;
    const users = new UserStore(join(dataDir, 'cognito-users.json'), MinimumLength);
    const tokens = new Tokens(users, {
      keyPath: join(dataDir, 'cognito-key.json'),
      issuer: `https://cognito-idp.${REGION}.amazonaws.com/${POOL_ID}`,
      clientId: CLIENT_ID,
      lifetimeSeconds: client.properties.AccessTokenValidity * 60,
      now: clock.now,
    });
    const pool = {
      users,
      tokens,
      triggers: new Triggers(host, LambdaConfig),
      writeAttributes: client.properties.WriteAttributes,
      now: clock.now,
    };
    const flows = new SignInFlows(pool, client.properties.ExplicitAuthFlows);
    const field = (input: unknown, name: string) =>
      z.string().parse(z.looseObject({}).parse(input)[name]);

    const answerPublic = dispatch<Pick<AwsCall, 'action' | 'input'>>({
      InitiateAuth: ({ input }) => flows.initiate(input),
      RespondToAuthChallenge: ({ input }) => flows.respond(input),
      GetTokensFromRefreshToken: ({ input }) => tokens.refresh(field(input, 'RefreshToken')),
      RevokeToken: ({ input }) => tokens.revoke(field(input, 'Token')),
      ...recoveryActions(pool, !creation.AllowAdminCreateUserOnly),
      ...ownAccountActions(pool),
    });
    const answerAdmin = dispatch<AwsCall>(adminActions(pool, creation.InviteMessageTemplate));

    const endpoints: Service = {
      http: {
        '/cognito': (request, response) => answerAwsJson(request, response, answerPublic),
        [`/cognito/${POOL_ID}/.well-known/jwks.json`]: async (_, response) =>
          sendJson(response, 200, tokens.keySet),
      },
      aws: {
        'cognito-idp': (call) => {
          call.authorize(`cognito-idp:${call.action}`, POOL_ARN);
          return answerAdmin(call);
        },
      },
    };
    return { ...endpoints, users, tokens };
  },
);
