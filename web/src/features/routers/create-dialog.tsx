import clsx from 'clsx';
import { createRouterConfig } from '#shared/routers/contracts';
import { isTooLongForNickname, nicknameFor } from '#shared/routers/nickname';
import { MAX_NICKNAME } from '#shared/routers/settings';
import { formatCount } from '../../lib/format';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { PasswordField } from './password-field';

/** Routers of one account, and the line of the first. */
export interface ConfigTarget {
  routerIds: string[];
  accountNumber: string;
  serviceLineNumber: string;
  lineNickname: string | null;
}

export interface ConfigDialogProps {
  target: ConfigTarget;
  onDone(): void;
  onClose(): void;
}

export function replacementWarning({ routerIds }: ConfigTarget): string {
  const routers =
    routerIds.length === 1 ? 'this router' : `${formatCount(routerIds.length)} routers`;
  return `The WiFi settings of ${routers} will be replaced, and devices on site may have to reconnect.`;
}

function NicknameCounter({ length }: { length: number }) {
  const tone = length > MAX_NICKNAME ? 'text-bad' : length > 25 ? 'text-warn' : 'text-muted';
  return (
    <span className={clsx('absolute top-0.5 right-0 text-xs', tone)}>
      {length}/{MAX_NICKNAME}
    </span>
  );
}

export function CreateDialog({ target, onDone, onClose }: ConfigDialogProps) {
  const lineName = target.lineNickname ?? '';
  const suggestion = nicknameFor(lineName);
  const form = useForm(createRouterConfig, {
    initial: { nickname: suggestion, ssid: 'STARLINK', password: '' },
    toInput: (values) => ({ ...values, routerIds: target.routerIds }),
    success: ({ configId }) => `Router configuration created successfully. Config ID: ${configId}`,
    failure: ({ message }) =>
      toastError(
        'Failed to create router configuration',
        `Error creating router config: ${message}`,
      ),
    onDone,
  });
  const password = useField(form, 'password');
  const { nickname } = form.values;
  const length = [...nickname].length;

  return (
    <FormDialog
      form={form}
      submitLabel="Create Configuration"
      busyLabel="Creating..."
      title="Create Router Configuration"
      description={replacementWarning(target)}
      width={425}
      onClose={onClose}
    >
      <div className="relative">
        <TextInput
          form={form}
          name="nickname"
          label="Router Nickname"
          maxLength={50}
          error={
            length > MAX_NICKNAME
              ? `Nickname must be 30 characters or less. Current length: ${length}`
              : undefined
          }
        />
        <NicknameCounter length={length} />
      </div>
      {isTooLongForNickname(lineName) && nickname !== suggestion && (
        <div className="flex items-center justify-between gap-2 rounded-md bg-raised p-2">
          <p className="min-w-0 wrap-anywhere">
            <span className="block text-xs text-muted">Suggested nickname</span>
            {suggestion}
          </p>
          <Button onClick={() => form.set('nickname', suggestion)}>Use this</Button>
        </div>
      )}
      <TextInput form={form} name="ssid" label="WiFi SSID" autoComplete="off" />
      <PasswordField label="WiFi Password" hint="8-63 characters" {...password} />
    </FormDialog>
  );
}
