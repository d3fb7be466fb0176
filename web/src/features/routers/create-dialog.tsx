import clsx from 'clsx';
import { useState, type SubmitEvent } from 'react';
import { invalidInput } from '#shared/api/errors';
import { createRouterConfig } from '#shared/routers/contracts';
import { isTooLongForNickname, nicknameFor } from '#shared/routers/nickname';
import { MAX_NICKNAME, newConfigSchema } from '#shared/routers/settings';
import { formatCount } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { TextField } from '../../ui/field';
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
  const [values, setValues] = useState({ nickname: suggestion, ssid: 'STARLINK', password: '' });
  const [wasSubmitted, setSubmitted] = useState(false);
  const create = useCommand(createRouterConfig, {
    success: ({ configId }) => `Router configuration created successfully. Config ID: ${configId}`,
  });

  const parsed = newConfigSchema.safeParse(values);
  const errors = (wasSubmitted && parsed.error && invalidInput(parsed.error).fields) || {};
  const length = [...values.nickname].length;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setSubmitted(true);
    if (!parsed.success) return;
    create.mutate(
      { ...parsed.data, routerIds: target.routerIds },
      {
        onSuccess: onDone,
        onError: ({ message }) =>
          toastError(
            'Failed to create router configuration',
            `Error creating router config: ${message}`,
          ),
      },
    );
  };

  return (
    <Dialog
      title="Create Router Configuration"
      description={replacementWarning(target)}
      width={425}
      onClose={onClose}
    >
      <form noValidate onSubmit={submit} className="grid gap-4">
        <div className="relative">
          <TextField
            label="Router Nickname"
            maxLength={50}
            value={values.nickname}
            onChange={(event) => setValues({ ...values, nickname: event.target.value })}
            error={
              errors.nickname ??
              (length > MAX_NICKNAME
                ? `Nickname must be 30 characters or less. Current length: ${length}`
                : undefined)
            }
          />
          <NicknameCounter length={length} />
        </div>
        {isTooLongForNickname(lineName) && values.nickname !== suggestion && (
          <div className="flex items-center justify-between gap-2 rounded-md bg-raised p-2">
            <p className="min-w-0 wrap-anywhere">
              <span className="block text-xs text-muted">Suggested nickname</span>
              {suggestion}
            </p>
            <Button onClick={() => setValues({ ...values, nickname: suggestion })}>Use this</Button>
          </div>
        )}
        <TextField
          label="WiFi SSID"
          autoComplete="off"
          value={values.ssid}
          onChange={(event) => setValues({ ...values, ssid: event.target.value })}
          error={errors.ssid}
        />
        <PasswordField
          label="WiFi Password"
          hint="8-63 characters"
          value={values.password}
          onChange={(password) => setValues({ ...values, password })}
          error={errors.password}
        />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={create.isPending}>
            {create.isPending ? 'Creating...' : 'Create Configuration'}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
