import { useMutation } from '@tanstack/react-query';
import { useState, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { ApiError, invalidInput } from '#shared/api/errors';
import {
  CONFIG_CHANGED,
  getRouterSettings,
  saveRouterSettings,
  type EditableConfig,
} from '#shared/routers/contracts';
import { dangersOf, type RouterSettings } from '#shared/routers/settings';
import { callApi } from '../../lib/api';
import { useCommand } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { PasswordField } from './password-field';
import { ConfirmSaveDialog, describeSharing, SavedDialog, type Scope } from './save-dialogs';
import { AdvancedCard, DnsCard, LandingPageCard, WifiCard } from './settings-cards';
import { useBypassLock } from './use-bypass-lock';
import { WifiPassword } from './wifi-password';

interface SettingsFormProps {
  routerId: string;
  initial: EditableConfig;
  onReplace(): void;
}

function SharingNotice({ config }: { config: EditableConfig }) {
  if (config.editMakesCopy) {
    return (
      <Notice title="Your provider manages this configuration">
        Saving gives this router a copy of its own, with a new password that you choose.
      </Notice>
    );
  }
  if (!config.sharing) return null;
  return (
    <Notice title="Shared configuration">
      {describeSharing(config.sharing)} When you save, you choose between all of them and only this
      router.
    </Notice>
  );
}

export function SettingsForm({ routerId, initial, onReplace }: SettingsFormProps) {
  // Edits are held apart from the loaded config, so they can be laid over a newer one.
  const [config, setConfig] = useState(initial);
  const [edits, setEdits] = useState<Partial<RouterSettings>>({});
  const [password, setPassword] = useState('');
  const [wasSubmitted, setSubmitted] = useState(false);
  const [dialog, setDialog] = useState<'confirm' | 'saved' | 'saved-bypass' | null>(null);
  const [lockSeconds, lockFor] = useBypassLock(initial.bypassLockSeconds);
  const save = useCommand(saveRouterSettings);

  const adopt = (latest: EditableConfig) => {
    setConfig(latest);
    lockFor(latest.bypassLockSeconds);
  };
  const loadLatest = useMutation({
    mutationFn: async () => {
      const latest = (await callApi(getRouterSettings, { routerId })).config;
      if (!latest) throw new Error("This router doesn't have a configuration assigned");
      return latest;
    },
    onSuccess: (latest) => {
      adopt(latest);
      save.reset();
    },
    onError: (error) => toastError('Refresh Failed', error),
  });

  const settings = {
    ...config.settings,
    ...edits,
    ...(lockSeconds > 0 && { bypassMode: config.settings.bypassMode }),
  };
  const needsPassword = config.editMakesCopy || config.settings.ssid === '';
  const newPassword = password === '' && !needsPassword ? undefined : password;
  const customDnsAddresses = settings.dnsFiltering === 'custom' ? settings.customDnsAddresses : [];
  const input = {
    routerId,
    version: config.version,
    settings: { ...settings, customDnsAddresses },
    newPassword,
  };
  const problem = saveRouterSettings.input.safeParse(input).error;
  const refusal = save.error instanceof ApiError ? save.error : null;
  const errors = {
    ...refusal?.fields,
    ...(wasSubmitted && problem && invalidInput(problem).fields),
  };
  const dangers = dangersOf(config.settings, settings);

  const send = (applyTo?: Scope) => {
    setDialog(null);
    loadLatest.reset();
    const onSuccess = (saved: EditableConfig) => {
      setDialog(settings.bypassMode === config.settings.bypassMode ? 'saved' : 'saved-bypass');
      adopt(saved);
      setEdits({});
      setPassword('');
      setSubmitted(false);
    };
    save.mutate({ ...input, applyTo, confirmDangerous: dangers.length > 0 }, { onSuccess });
  };
  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    flushSync(() => setSubmitted(true));
    if (problem) event.currentTarget.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    else if (config.sharing || dangers.length > 0) setDialog('confirm');
    else send();
  };
  const card = {
    settings,
    errors,
    onChange: (changes: Partial<RouterSettings>) => setEdits({ ...edits, ...changes }),
  };

  return (
    <form noValidate onSubmit={submit} className="flex flex-col gap-4">
      <SharingNotice config={config} />
      <fieldset disabled={save.isPending} className="flex min-w-0 flex-col gap-4">
        <WifiCard {...card}>
          <div className="grid gap-4 border-t pt-4 sm:grid-cols-2">
            <div className="grid content-start gap-1.5">
              <p className="font-medium">Current Password</p>
              <p className="flex min-h-9 items-center wrap-anywhere">
                <WifiPassword key={config.version} routerId={routerId} config={config} />
              </p>
            </div>
            <PasswordField
              label="New Password"
              hint={
                needsPassword
                  ? '8-63 characters'
                  : '8-63 characters. Leave it empty to keep the current one.'
              }
              value={password}
              onChange={setPassword}
              error={errors.newPassword}
            />
          </div>
        </WifiCard>
        <AdvancedCard {...card} lockSeconds={lockSeconds} />
        <DnsCard {...card} />
        <LandingPageCard {...card} />
      </fieldset>

      {save.error && (
        <Notice
          tone="bad"
          title="Failed to update router configuration"
          action={
            refusal?.code === CONFIG_CHANGED && (
              <Button busy={loadLatest.isPending} onClick={() => loadLatest.mutate()}>
                Load latest and keep my edits
              </Button>
            )
          }
        >
          {save.error.message}
        </Notice>
      )}
      {loadLatest.isSuccess && (
        <Notice>
          This is the latest configuration, with your edits on top. Check it, then save again.
        </Notice>
      )}
      <div className="flex flex-wrap justify-between gap-2">
        <Button onClick={onReplace}>Use Another Config</Button>
        <Button type="submit" variant="primary" busy={save.isPending}>
          {save.isPending ? 'Saving...' : 'Save Configuration'}
        </Button>
      </div>

      {dialog === 'confirm' && (
        <ConfirmSaveDialog
          sharing={config.sharing}
          dangers={dangers}
          onConfirm={send}
          onClose={() => setDialog(null)}
        />
      )}
      {dialog?.startsWith('saved') && (
        <SavedDialog changedBypass={dialog === 'saved-bypass'} onClose={() => setDialog(null)} />
      )}
    </form>
  );
}
