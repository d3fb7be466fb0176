import { MapPin } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { geocodeAddress } from '#shared/requests/contracts';
import type { Pin } from '#shared/requests/coordinates';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Loading } from '../../ui/query-state';
import { useField } from '../../widgets/form/use-form';
import { CoordinateInput } from './coordinate-input';
import type { Draft, DraftValues } from './draft';

function MissingMap() {
  return <p className="p-4 text-muted">Error loading map. The coordinates can still be typed.</p>;
}

const PinMap = lazy(async () => {
  try {
    return { default: (await import('./pin-map')).PinMap };
  } catch {
    return { default: MissingMap };
  }
});

function pinOf({ latitude = NaN, longitude = NaN }: DraftValues): Pin | null {
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : null;
}

function adviceOn(match: { label: string; isStrong: boolean } | null | undefined, pin: Pin | null) {
  if (match === null)
    return 'The address was not found. Click the site on the map, or type its coordinates.';
  if (match?.isStrong) return `Found ${match.label}. Drag the pin if it is not on the site.`;
  if (match) return `Only a rough match: ${match.label}. Move the pin to the site.`;
  return pin
    ? 'Starlink is given the position of the pin.'
    : 'Without a pin, the address is looked up when the request runs.';
}

/** An address, and the pin that Starlink is given for it. */
export function PlaceFields({ form }: Pick<Draft, 'form'>) {
  const lookUp = useCommand(geocodeAddress);
  const { value: address, error, onChange } = useField(form, 'address');
  const pin = pinOf(form.values);
  // A pin that was placed before any address was typed belongs to the address that follows.
  const [pinnedAddress, setPinnedAddress] = useState(address);
  const [removedPin, setRemovedPin] = useState<Pin | null>(null);
  const notePinned = () => {
    setPinnedAddress(address);
    setRemovedPin(null);
  };
  const changeAddress = (text: string) => {
    onChange(text);
    if (!pin || !pinnedAddress) return;
    setRemovedPin(pin);
    form.set('latitude', undefined);
    form.set('longitude', undefined);
  };
  const movePin = ({ latitude, longitude }: Pin) => {
    notePinned();
    form.set('latitude', Number(latitude.toFixed(6)));
    form.set('longitude', Number(longitude.toFixed(6)));
  };
  const find = () =>
    lookUp.mutate({ address }, { onSuccess: ({ match }) => match && movePin(match) });
  const match = lookUp.variables?.address === address ? lookUp.data?.match : undefined;

  return (
    <>
      <TextField
        label="Address"
        required
        value={address}
        error={error}
        onChange={({ target }) => changeAddress(target.value)}
        onBlur={() => setPinnedAddress(address)}
      />
      {removedPin && (
        <Notice title="The previous address's pin was removed">
          <Button className="mt-1.5" onClick={() => movePin(removedPin)}>
            Put It Back
          </Button>
        </Notice>
      )}
      <div className="grid gap-2">
        <div className="flex items-center gap-3">
          <Button icon={MapPin} busy={lookUp.isPending} disabled={!address.trim()} onClick={find}>
            Find on Map
          </Button>
          <p role="status" className="text-xs text-muted">
            {lookUp.error?.message ?? adviceOn(match, pin)}
          </p>
        </div>
        <div className="relative isolate h-52 overflow-hidden rounded-lg border">
          <Suspense fallback={<Loading text="Loading map..." />}>
            <PinMap pin={pin} onMove={movePin} />
          </Suspense>
        </div>
      </div>
      <div className="grid grid-cols-2 gap-4">
        <CoordinateInput form={form} axis="latitude" label="Latitude" onEdit={notePinned} />
        <CoordinateInput form={form} axis="longitude" label="Longitude" onEdit={notePinned} />
      </div>
    </>
  );
}
