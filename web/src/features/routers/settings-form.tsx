import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { ApiError } from '#shared/api/errors';
import {
  CONFIG_CHANGED,
  getRouterSettings,
  saveRouterSettings,
  type EditableConfig,
  type SaveScope,
} from '#shared/routers/contracts';
import { dangersOf, type RouterSettings } from '#shared/routers/settings';
import { callApi } from '../../lib/api';
import { failureTitle, toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Form, SubmitButton } from '../../widgets/form/form';
import { useField, useForm, useShown } from '../../widgets/form/use-form';
import { networkName, OtherNetworksCard } from './other-networks-card';
import { PasswordField } from './password-field';
import { ConfirmSaveDialog, describeSharing, SavedDialog, scopesOf } from './save-dialogs';
import { AdvancedCard, DnsCard, LandingPageCard, WifiCard } from './settings-cards';
import { useBypassLock } from './use-bypass-lock';
import { WifiPassword } from './wifi-password';

interface SettingsFormProps {
  routerId: string;
  initial: EditableConfig;
  onReplace(): void;
  onEdited(hasEdits: boolean): void;
}

function SharingNotice({ config }: { config: EditableConfig }) {
  if (config.editMakesCopy) {
    return (
      <Notice title="Your provider manages this configuration">
        Saving gives this site a copy of its own, with a new password that you choose.
      </Notice>
    );
  }
  if (!config.sharing || !config.reachesOtherSites) return null;
  return (
    <Notice title="Shared configuration">
      {describeSharing(config.sharing)} When you save, you choose between all of them and only this
      site.
    </Notice>
  );
}

function withoutUnusedDns(settings: RouterSettings): RouterSettings {
  return settings.dnsFiltering === 'custom' ? settings : { ...settings, customDnsAddresses: [] };
}

async function fetchConfig(routerId: string): Promise<EditableConfig> {
  const { config } = await callApi(getRouterSettings, { routerId });
  if (!config) throw new Error("This router doesn't have a configuration assigned");
  return config;
}

interface Values {
  /** Only the edits, so that they can be laid over a newer config. */
  settings: Partial<RouterSettings>;
  newPassword: string;
  removeNetworks: number[];
  applyTo: SaveScope;
}

function hasEdits({ settings, newPassword, removeNetworks }: Values, config: EditableConfig) {
  const edited = { ...config.settings, ...settings };
  const changesSettings = JSON.stringify(edited) !== JSON.stringify(config.settings);
  return (
    changesSettings || newPassword !== '' || removeNetworks.join() !== leftovers(config).join()
  );
}

/** Networks from an earlier client start out marked for removal. */
function leftovers({ isInherited, otherNetworks }: EditableConfig): number[] {
  return isInherited ? otherNetworks.map((network) => network.position) : [];
}

export function SettingsForm({ routerId, initial, onReplace, onEdited }: SettingsFormProps) {
  const [config, setConfig] = useState(initial);
  const [saved, setSaved] = useState<{ changedBypass: boolean } | null>(null);
  const [lockSeconds, lockFor] = useBypassLock(initial.bypassLockSeconds);
  const adopt = (latest: EditableConfig): void => {
    setConfig(latest);
    lockFor(latest.bypassLockSeconds);
    // A position may stand for another network in the latest config.
    form.set('removeNetworks', leftovers(latest));
  };
  const needsPassword = config.editMakesCopy || config.settings.ssid === '';
  const settingsOf = (values: Values) => ({
    ...config.settings,
    ...values.settings,
    ...(lockSeconds > 0 && { bypassMode: config.settings.bypassMode }),
  });
  const isDangerous = (values: Values) => dangersOf(config.settings, settingsOf(values)).length > 0;

  const form = useForm(saveRouterSettings, {
    initial: {
      settings: {},
      newPassword: '',
      removeNetworks: leftovers(initial),
      applyTo: 'this_site',
    },
    toInput: (values: Values) => ({
      routerId,
      version: config.version,
      settings: withoutUnusedDns(settingsOf(values)),
      newPassword: values.newPassword === '' && !needsPassword ? undefined : values.newPassword,
      removeNetworks: values.removeNetworks,
      applyTo: values.applyTo,
      confirmDangerous: isDangerous(values),
    }),
    needsConfirming: (values) =>
      scopesOf(config).length > 1 || values.removeNetworks.length > 0 || isDangerous(values),
    onDone: (latest) => {
      setSaved({ changedBypass: latest.settings.bypassMode !== config.settings.bypassMode });
      adopt(latest);
      loadLatest.reset();
      form.set('settings', {});
      form.set('newPassword', '');
      form.set('applyTo', 'this_site');
    },
  });
  const startOver = () => {
    form.clearOutcome();
    form.set('applyTo', 'this_site');
  };
  const loadLatest = useMutation({
    mutationFn: () => fetchConfig(routerId),
    onSuccess: (latest) => {
      adopt(latest);
      startOver();
    },
    onError: (error) => toastError('Refresh Failed', error),
  });

  const isEdited = hasEdits(form.values, config);
  useEffect(() => {
    onEdited(isEdited);
    return () => onEdited(false);
  }, [isEdited, onEdited]);

  const password = useField(form, 'newPassword');
  useShown(form, 'settings.ssid');
  useShown(form, 'settings.ssid5Ghz');
  useShown(form, 'settings.customDnsAddresses');
  useShown(form, 'settings.landingPageUrl');
  const settings = settingsOf(form.values);
  const card = {
    settings,
    errors: form.problems,
    onChange: (changes: Partial<RouterSettings>) =>
      form.set('settings', { ...form.values.settings, ...changes }),
  };
  const renderError = (error: Error) => (
    <Notice
      tone="bad"
      title={failureTitle('Failed to update router configuration', error)}
      action={
        error instanceof ApiError &&
        error.code === CONFIG_CHANGED && (
          <Button busy={loadLatest.isPending} onClick={() => loadLatest.mutate()}>
            Load latest and keep my edits
          </Button>
        )
      }
    >
      {error.message}
    </Notice>
  );
  const actions = (
    <div className="flex flex-wrap justify-between gap-2">
      <Button onClick={onReplace}>Use Another Config</Button>
      <SubmitButton form={form} busyLabel="Saving...">
        Save Configuration
      </SubmitButton>
    </div>
  );

  return (
    <Form form={form} renderError={renderError} actions={actions}>
      <SharingNotice config={config} />
      <fieldset disabled={form.isPending} className="flex min-w-0 flex-col gap-4">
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
              {...password}
            />
          </div>
        </WifiCard>
        <OtherNetworksCard
          networks={config.otherNetworks}
          isInherited={config.isInherited}
          removed={form.values.removeNetworks}
          onChange={(positions) => form.set('removeNetworks', positions)}
        />
        <AdvancedCard {...card} lockSeconds={lockSeconds} />
        <DnsCard {...card} />
        <LandingPageCard {...card} />
      </fieldset>

      {loadLatest.isSuccess && !form.error && (
        <Notice>
          This is the latest configuration, with your edits on top. Check it, then save again.
        </Notice>
      )}
      {form.isConfirming && (
        <ConfirmSaveDialog
          config={config}
          removedNetworks={config.otherNetworks
            .filter(({ position }) => form.values.removeNetworks.includes(position))
            .map(networkName)}
          dangers={dangersOf(config.settings, settings)}
          scope={form.values.applyTo}
          onScope={(scope) => form.set('applyTo', scope)}
          onConfirm={form.confirm}
          onClose={startOver}
        />
      )}
      {saved && <SavedDialog {...saved} onClose={() => setSaved(null)} />}
    </Form>
  );
}
