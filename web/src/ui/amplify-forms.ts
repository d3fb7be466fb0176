import { I18n } from 'aws-amplify/utils';
import { config } from '../lib/config';
import './amplify-forms.css';

const { passwordMinLength } = config();

export const passwordText = {
  newPassword: 'New password',
  repeatedPassword: 'Confirm password',
  hint: `At least ${passwordMinLength} characters`,
  mismatch: 'Passwords do not match',
  tooShort: `Password must be at least ${passwordMinLength} characters long`,
};

// Importing this file gives Amplify UI's forms the portal's look and wording.
I18n.setLanguage('en');
I18n.putVocabulariesForLanguage('en', {
  'Create Account': 'Sign up',
  'Creating Account': 'Signing up',
  'Send code': 'Send reset instructions',
  'Change Password': 'Update password',
  Submit: 'Update password',
  Confirm: 'Verify',
  Confirming: 'Verifying',
  'Your passwords must match': passwordText.mismatch,
  [`Password must have at least ${passwordMinLength} characters`]: passwordText.tooShort,
});
