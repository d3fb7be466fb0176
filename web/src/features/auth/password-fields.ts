import { passwordText } from '../../ui/amplify-forms';

// Amplify passes these on to its inputs. Where a field is not `isRequired`, the portal says what is
// missing, in place of the browser.
const field = { placeholder: '', isRequired: false, 'aria-required': true };
const secret = { ...field, hideShowPassword: true };

export const emailField = { ...field, label: 'Email', type: 'email', autocomplete: 'username' };

export const passwordField = { ...secret, label: 'Password', autocomplete: 'current-password' };

export const codeField = {
  ...field,
  label: 'Code',
  type: 'text',
  inputMode: 'numeric',
  autocomplete: 'one-time-code',
  autoFocus: true,
};

export const newPasswordFields = {
  password: {
    ...secret,
    isRequired: true,
    label: passwordText.newPassword,
    descriptiveText: passwordText.hint,
  },
  confirm_password: { ...secret, isRequired: true, label: passwordText.repeatedPassword },
};
