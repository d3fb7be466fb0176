import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { BYPASS_LOCKED_MESSAGE } from '#shared/routers/contracts';
import {
  MAX_DNS_ADDRESSES,
  settingsSchema,
  SPLIT_SUFFIX,
  type RouterSettings,
} from '#shared/routers/settings';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { SelectField, Switch } from '../../ui/controls';
import { TextField } from '../../ui/field';
import { DNS_LABELS } from './dns-labels';

interface CardProps {
  settings: RouterSettings;
  /** By the path of the field in a save, such as `settings.ssid`. */
  errors: Record<string, string>;
  onChange(changes: Partial<RouterSettings>): void;
}

export function WifiCard({
  settings,
  errors,
  onChange,
  children,
}: CardProps & { children: ReactNode }) {
  const { ssid, ssid5Ghz } = settings;
  const isSplit = ssid5Ghz !== null;
  return (
    <Card title="WiFi">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label={isSplit ? '2.4GHz SSID' : 'WiFi SSID'}
          autoComplete="off"
          value={ssid}
          onChange={(event) => onChange({ ssid: event.target.value })}
          error={errors['settings.ssid']}
        />
        {isSplit && (
          <TextField
            label="5GHz SSID"
            autoComplete="off"
            value={ssid5Ghz}
            onChange={(event) => onChange({ ssid5Ghz: event.target.value })}
            error={errors['settings.ssid5Ghz']}
          />
        )}
      </div>
      <Switch
        label="Split 2.4GHz and 5GHz networks"
        hint="Gives each band a name of its own"
        checked={isSplit}
        onChange={(isOn) => onChange({ ssid5Ghz: isOn ? ssid + SPLIT_SUFFIX : null })}
      />
      <Switch
        label="Hidden SSID"
        hint="People must type the network's name to join it"
        checked={settings.hiddenSsid}
        onChange={(hiddenSsid) => onChange({ hiddenSsid })}
      />
      {children}
    </Card>
  );
}

const BANDS = [
  ['disable2ghz', 'Disable 2.4GHz'],
  ['disable5ghz', 'Disable 5GHz'],
  ['disable5ghzHigh', 'Disable 5GHz High'],
] as const;

export function AdvancedCard({
  settings,
  onChange,
  lockSeconds,
}: CardProps & { lockSeconds: number }) {
  const countdown = `${Math.floor(lockSeconds / 60)}:${String(lockSeconds % 60).padStart(2, '0')}`;
  return (
    <Card title="Advanced Settings">
      <div className="grid gap-4 sm:grid-cols-3">
        {BANDS.map(([name, label]) => (
          <Switch
            key={name}
            label={label}
            checked={settings[name]}
            onChange={(isOn) => onChange({ [name]: isOn })}
          />
        ))}
      </div>
      <Switch
        label="Bypass Mode"
        hint={
          lockSeconds > 0
            ? `${BYPASS_LOCKED_MESSAGE} ${countdown} left.`
            : 'Turns off WiFi and routing, for sites with a router of their own'
        }
        checked={settings.bypassMode}
        disabled={lockSeconds > 0}
        onChange={(bypassMode) => onChange({ bypassMode })}
      />
    </Card>
  );
}

function CustomDnsFields({ settings, errors, onChange }: CardProps) {
  const addresses = settings.customDnsAddresses.length > 0 ? settings.customDnsAddresses : [''];
  const set = (customDnsAddresses: string[]) => onChange({ customDnsAddresses });
  const listError = errors['settings.customDnsAddresses'];
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        {addresses.map((address, at) => (
          <div key={at} className="relative">
            <TextField
              label={at === 0 ? 'Primary DNS' : `DNS ${at + 1}`}
              autoComplete="off"
              spellCheck={false}
              value={address}
              onChange={(event) => set(addresses.with(at, event.target.value))}
              error={
                at < MAX_DNS_ADDRESSES ? errors[`settings.customDnsAddresses.${at}`] : listError
              }
              className="pr-10 font-mono"
            />
            {at > 0 && (
              <Button
                variant="ghost"
                icon={X}
                aria-label={`Remove address ${at + 1}`}
                onClick={() => set(addresses.toSpliced(at, 1))}
                className="absolute top-7 right-0.5"
              />
            )}
          </div>
        ))}
      </div>
      {addresses.length < MAX_DNS_ADDRESSES && (
        <Button icon={Plus} onClick={() => set([...addresses, ''])} className="self-start">
          Add DNS Address
        </Button>
      )}
    </>
  );
}

export function DnsCard(props: CardProps) {
  const { settings, onChange } = props;
  return (
    <Card title="DNS Filtering">
      <SelectField
        label="Content Filtering"
        value={settings.dnsFiltering}
        onChange={(event) =>
          onChange({ dnsFiltering: settingsSchema.shape.dnsFiltering.parse(event.target.value) })
        }
      >
        {Object.entries(DNS_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </SelectField>
      {settings.dnsFiltering === 'custom' && <CustomDnsFields {...props} />}
    </Card>
  );
}

export function LandingPageCard({ settings, errors, onChange }: CardProps) {
  return (
    <Card title="Landing Page">
      <TextField
        label="Landing Page URL"
        type="url"
        placeholder="https://example.com/welcome"
        hint="Shown to people who join the network. Leave it empty for none."
        value={settings.landingPageUrl}
        onChange={(event) => onChange({ landingPageUrl: event.target.value })}
        error={errors['settings.landingPageUrl']}
      />
    </Card>
  );
}
