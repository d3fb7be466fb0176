import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { answerAwsJson } from '../http';
import { mail } from '../mail';
import { defineService, dispatch, type AwsCall, type Service } from '../service';
import { arn, REGION } from '../template';
import { SignInFlows } from './sign-in';
import { Tokens } from './tokens';
import { attributesOf, POOL_NAME, UserStore } from './user-store';

const POOL_ID = `${REGION}_${POOL_NAME}`;
const POOL_ARN = arn('cognito-idp', `userpool/${POOL_ID}`);
const CLIENT_ID = 'localwebclient000000000000';

const poolSchema = z.object({
  Policies: z.object({ PasswordPolicy: z.object({ MinimumLength: z.int() }) }),
});

export const cognito = defineService(
  {
    'AWS::Cognito::UserPool': () => ({ Ref: POOL_ID, Arn: POOL_ARN }),
    'AWS::Cognito::UserPoolClient': () => ({ Ref: CLIENT_ID }),
  },
  (host) => {
    const { template, dataDir, clock } = host;
    const [pool] = template.resources('AWS::Cognito::UserPool', poolSchema);
    const clientSchema = z.object({ AccessTokenValidity: z.int() });
    const [client] = template.resources('AWS::Cognito::UserPoolClient', clientSchema);
    if (!pool || !client) throw new Error('The template has no user pool with a client');

    const { MinimumLength } = pool.properties.Policies.PasswordPolicy;
    const users = new UserStore(join(dataDir, 'cognito-users.json'), MinimumLength);
    const tokens = new Tokens(users, {
      keyPath: join(dataDir, 'cognito-key.json'),
      issuer: `https://cognito-idp.${REGION}.amazonaws.com/${POOL_ID}`,
      clientId: CLIENT_ID,
      lifetimeSeconds: client.properties.AccessTokenValidity * 60,
      now: clock.now,
    });
    const flows = new SignInFlows(users, tokens, clock.now);
    const field = (input: unknown, name: string) =>
      z.string().parse(z.looseObject({}).parse(input)[name]);

    const publicActions = dispatch<Pick<AwsCall, 'action' | 'input'>>({
      InitiateAuth: ({ input }) => flows.initiate(input),
      RespondToAuthChallenge: ({ input }) => flows.respond(input),
      GetTokensFromRefreshToken: ({ input }) => tokens.refresh(field(input, 'RefreshToken')),
      RevokeToken: ({ input }) => tokens.revoke(field(input, 'Token')),
    });

    const adminActions = dispatch<AwsCall>({
      AdminCreateUser({ input }) {
        const password = randomBytes(Math.max(9, MinimumLength)).toString('base64url');
        const user = users.create(field(input, 'Username'), password, 'FORCE_CHANGE_PASSWORD');
        mail.of(host).deliver({
          to: user.email,
          subject: 'Your temporary password',
          text: `Sign in as ${user.email} with the temporary password ${password}`,
        });
        return { User: { Username: user.sub, Attributes: attributesOf(user) } };
      },
      AdminGetUser({ input }) {
        const user = users.require(field(input, 'Username'));
        return { Username: user.sub, UserStatus: user.status, UserAttributes: attributesOf(user) };
      },
    });

    const endpoints: Service = {
      http: { '/cognito': (request, response) => answerAwsJson(request, response, publicActions) },
      aws: {
        'cognito-idp': (call) => {
          call.authorize(`cognito-idp:${call.action}`, POOL_ARN);
          return adminActions(call);
        },
      },
    };
    return { ...endpoints, users, tokens };
  },
);
