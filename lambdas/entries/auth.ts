import type {
  CreateAuthChallengeTriggerEvent,
  DefineAuthChallengeTriggerEvent,
  PostConfirmationTriggerEvent,
  VerifyAuthChallengeResponseTriggerEvent,
} from 'aws-lambda';
import { isRightAnswer, nextStep } from '../auth/magic-link';
import { createOwnProfile } from '../auth/sign-up';
import { lambdaHandler } from '../platform/handler';

type TriggerEvent =
  | PostConfirmationTriggerEvent
  | DefineAuthChallengeTriggerEvent
  | CreateAuthChallengeTriggerEvent
  | VerifyAuthChallengeResponseTriggerEvent;

async function responseTo(event: TriggerEvent): Promise<object> {
  switch (event.triggerSource) {
    case 'PostConfirmation_ConfirmSignUp':
      await createOwnProfile(event);
      return {};
    case 'PostConfirmation_ConfirmForgotPassword':
      return {};
    case 'DefineAuthChallenge_Authentication':
      return nextStep(event.request);
    case 'CreateAuthChallenge_Authentication': {
      const parameters = { kind: 'magic-link' };
      return { publicChallengeParameters: parameters, privateChallengeParameters: parameters };
    }
    case 'VerifyAuthChallengeResponse_Authentication':
      return { answerCorrect: await isRightAnswer(event) };
  }
}

/** Cognito's triggers for sign-up and magic links. */
export const handler = lambdaHandler(async (event: TriggerEvent) => ({
  ...event,
  response: await responseTo(event),
}));
