import * as z from 'zod';
import { DAY, HOUR } from '#shared/time/durations';
import { AwsError } from '../service';
import { checkWritable } from './attributes';
import { deliveryTo, newCode, wrongCode } from './codes';
import type { Actions, Pool } from './pool';
import type { User } from './user-store';

const MAX_WRONG_CODES = 5;

const named = z.object({ Username: z.string() });
const withCode = named.extend({ ConfirmationCode: z.string() });
const withPassword = { Password: z.string() };

/** Sign-up and password reset: the actions that prove an address with an e-mailed code. */
export function recoveryActions(pool: Pool, allowsSignUp: boolean): Actions {
  const { users, triggers, now } = pool;
  const sendCode = (reason: string, user: User, lifetime: number) => {
    const value = newCode(6);
    users.update(user, { code: { value, until: now() + lifetime, failures: 0 } });
    return triggers.mailCode(reason, user, value);
  };

  const checkCode = (name: string, status: User['status'], given: string): User => {
    const user = users.find(name);
    if (!user?.code || !user.enabled || user.status !== status) throw wrongCode();
    const { value, until, failures } = user.code;
    if (failures >= MAX_WRONG_CODES) {
      const message = 'Attempt limit exceeded, please try after some time.';
      throw new AwsError('LimitExceededException', message);
    }
    if (given !== value) {
      users.update(user, { code: { value, until, failures: failures + 1 } });
      throw wrongCode();
    }
    if (until < now()) {
      const message = 'Invalid code provided, please request a code again.';
      throw new AwsError('ExpiredCodeException', message);
    }
    return user;
  };

  return {
    async SignUp({ input }) {
      if (!allowsSignUp) {
        throw new AwsError('NotAuthorizedException', 'SignUp is not permitted for this user pool');
      }
      checkWritable(pool, input);
      const { Username, Password } = named.extend(withPassword).parse(input);
      const user = users.create(Username, Password, 'UNCONFIRMED');
      await sendCode('SignUp', user, DAY);
      return { UserConfirmed: false, UserSub: user.sub, CodeDeliveryDetails: deliveryTo(Username) };
    },

    async ResendConfirmationCode({ input }) {
      const { Username } = named.parse(input);
      const user = users.find(Username);
      if (user?.status === 'UNCONFIRMED') await sendCode('ResendCode', user, DAY);
      return { CodeDeliveryDetails: deliveryTo(Username) };
    },

    async ConfirmSignUp({ input }) {
      const { Username, ConfirmationCode } = withCode.parse(input);
      const user = checkCode(Username, 'UNCONFIRMED', ConfirmationCode);
      users.update(user, { status: 'CONFIRMED', code: null });
      await triggers.run('PostConfirmation_ConfirmSignUp', user);
    },

    async ForgotPassword({ input }) {
      const { Username } = named.parse(input);
      const user = users.find(Username);
      if (user?.enabled && user.status === 'CONFIRMED') {
        await sendCode('ForgotPassword', user, HOUR);
      }
      return { CodeDeliveryDetails: deliveryTo(Username) };
    },

    async ConfirmForgotPassword({ input }) {
      const { Username, ConfirmationCode, Password } = withCode.extend(withPassword).parse(input);
      const user = checkCode(Username, 'CONFIRMED', ConfirmationCode);
      users.setPassword(user, Password);
      await triggers.run('PostConfirmation_ConfirmForgotPassword', user);
    },
  };
}
