import { confirmSignIn, signIn } from 'aws-amplify/auth';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { LINK_MINUTES, SEND_LINK } from '#shared/users/magic-link';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { OneStepForm, type ReadField } from '../../ui/one-step-form';
import { EmailField, emailOf } from '../../ui/sign-in-fields';
import { linkClass } from './auth-frame';
import { useMailedLink } from './mailed-link';
import { reloadProfile } from './use-auth';

async function answerChallenge(username: string, challengeResponse: string): Promise<boolean> {
  try {
    await signIn({ username, options: { authFlowType: 'CUSTOM_WITHOUT_SRP' } });
    return (await confirmSignIn({ challengeResponse })).isSignedIn;
  } catch (error) {
    // Cognito's own refusal, such as of a disabled user, would show that the account exists.
    if (error instanceof Error && error.name === 'NotAuthorizedException') return false;
    throw error;
  }
}

function RequestLink() {
  const [sentTo, setSentTo] = useState('');
  const submit = async (field: ReadField) => {
    setSentTo('');
    const email = emailOf(field);
    await answerChallenge(email, SEND_LINK);
    setSentTo(email);
  };
  return (
    <Card title="Sign in with a magic link" description="No password is needed.">
      <OneStepForm submitLabel="Send magic link" onSubmit={submit}>
        <EmailField />
        {sentTo && (
          <Notice tone="good" title="Check your email">
            If {sentTo} has an account, a link is on its way. It lasts {LINK_MINUTES} minutes. You
            can ask for another after a minute.
          </Notice>
        )}
      </OneStepForm>
    </Card>
  );
}

/** Waits for a click, so that a mail scanner which opens the link does not use it up. */
function OpenLink({ email, code }: { email: string; code: string }) {
  const submit = async () => {
    if (await answerChallenge(email, code)) return reloadProfile();
    throw new Error('This link has expired or was already used.');
  };
  return (
    <Card title="Finish signing in" description={<span className="wrap-anywhere">{email}</span>}>
      <OneStepForm submitLabel="Continue" onSubmit={submit} />
      <Link to="?view=magic_link" className={`${linkClass} self-center`}>
        Send a new link
      </Link>
    </Card>
  );
}

export function MagicLinkView() {
  const link = useMailedLink();
  return link.email && link.code ? <OpenLink {...link} /> : <RequestLink />;
}
