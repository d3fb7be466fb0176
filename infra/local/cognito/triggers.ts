import * as z from 'zod';
import { messageOf } from '#shared/api/errors';
import { htmlToText } from '#shared/users/html';
import { functions } from '../functions';
import { mail } from '../mail';
import { AwsError, type Host } from '../service';
import { attributesOf, POOL_ID, type User } from './user-store';

const CODE_PLACEHOLDER = '{####}';

const messageSchema = z.object({
  emailSubject: z.string().nullish(),
  emailMessage: z.string().includes(CODE_PLACEHOLDER).nullish(),
});

export interface Wording {
  EmailSubject: string;
  EmailMessage: string;
}

const PLAIN_CODE: Wording = {
  EmailSubject: 'Your verification code',
  EmailMessage: `Your verification code is ${CODE_PLACEHOLDER}`,
};

/** Calls the functions that the template attaches to the pool. */
export class Triggers {
  constructor(
    private readonly host: Host,
    private readonly arns: Record<string, string>,
  ) {}

  /** `user` is only a name where there is no such user. Resolves to the event's response. */
  async run(triggerSource: string, user: User | string, request: object = {}): Promise<unknown> {
    const [trigger = ''] = triggerSource.split('_');
    const target = this.arns[trigger];
    if (!target) return {};
    const userNotFound = typeof user === 'string';
    const attributes = userNotFound ? [] : attributesOf(user);
    const userAttributes = Object.fromEntries(attributes.map(({ Name, Value }) => [Name, Value]));
    const event = {
      version: '1',
      triggerSource,
      userPoolId: POOL_ID,
      userName: userNotFound ? user : user.sub,
      request: { userAttributes, userNotFound, ...request },
      response: {},
    };
    try {
      const reply = await functions.of(this.host).invoke(target, event);
      return z.object({ response: z.unknown() }).parse(reply).response;
    } catch (error) {
      const message = `${trigger} failed with error ${messageOf(error)}.`;
      throw new AwsError('UserLambdaValidationException', message);
    }
  }

  async mailCode(reason: string, user: User, code: string, fallback = PLAIN_CODE): Promise<void> {
    const { emailSubject, emailMessage } = messageSchema.parse(
      await this.run(`CustomMessage_${reason}`, user, { codeParameter: CODE_PLACEHOLDER }),
    );
    mail.of(this.host).deliver({
      to: user.email,
      subject: emailSubject ?? fallback.EmailSubject,
      text: htmlToText(emailMessage ?? fallback.EmailMessage)
        .replaceAll(CODE_PLACEHOLDER, code)
        .replaceAll('{username}', () => user.email),
    });
  }
}
