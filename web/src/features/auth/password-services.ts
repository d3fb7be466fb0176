import type { AuthenticatorProps } from '@aws-amplify/ui-react';
import { confirmSignIn, resetPassword, signIn, signUp } from 'aws-amplify/auth';
import type { ConfirmSignInInput, ResetPasswordInput } from 'aws-amplify/auth';
import type { SignInInput, SignUpInput } from 'aws-amplify/auth';
import { cleanCode, cleanEmail } from '../../ui/sign-in-fields';

/** Amplify's types ask each service to take its input with or without a context before it. */
function service<Input, Output>(handle: (input: Input) => Promise<Output>) {
  return async (...args: [Input] | [unknown, Input]) =>
    handle(args.length === 1 ? args[0] : args[1]);
}

/** The Authenticator's calls to Cognito, with what was typed checked and tidied first. */
export const services: AuthenticatorProps['services'] = {
  handleSignIn: service(({ username, password }: SignInInput) => {
    const email = cleanEmail(username);
    if (!password) throw new Error('Please enter your password');
    return signIn({ username: email, password });
  }),
  handleSignUp: service(({ username, password }: SignUpInput) =>
    // Cognito takes the address from the user name. Users may not write it as an attribute.
    signUp({ username: cleanEmail(username), password }),
  ),
  handleForgotPassword: service(({ username }: ResetPasswordInput) =>
    resetPassword({ username: cleanEmail(username) }),
  ),
  handleConfirmSignIn: service(({ challengeResponse }: ConfirmSignInInput) =>
    confirmSignIn({ challengeResponse: cleanCode(challengeResponse) }),
  ),
};
