import { useState } from 'react';
import { LOGO_TOO_LARGE, MAX_LOGO_BYTES } from '#shared/organisation/contracts';
import { Button } from '../../ui/button';
import { Field } from '../../ui/field';
import type { BoundField } from '../../widgets/form/use-form';

/** Holds the image as a data URL, or null for none. */
export function LogoInput({ value, error, onChange }: BoundField<string | null | undefined>) {
  const [refusal, setRefusal] = useState<string>();
  const read = (file: File | undefined) => {
    if (!file) return;
    if (file.size > MAX_LOGO_BYTES) return setRefusal(LOGO_TOO_LARGE);
    setRefusal(undefined);
    const reader = new FileReader();
    reader.onload = () => onChange(typeof reader.result === 'string' ? reader.result : null);
    reader.onerror = () => setRefusal('The file could not be read');
    reader.readAsDataURL(file);
  };
  return (
    <Field label="Logo" hint="A PNG or JPEG of at most 200 KB" error={refusal ?? error}>
      {(control) => (
        <div className="flex flex-wrap items-center gap-2">
          {value && (
            <img
              src={value}
              alt="Your logo"
              className="h-9 max-w-40 rounded bg-white object-contain p-1"
            />
          )}
          <input
            {...control}
            type="file"
            accept="image/png,image/jpeg"
            className="min-w-0 flex-1 basis-40 file:mr-2 file:h-8 file:rounded-md file:border file:px-3 file:font-medium"
            onChange={({ target }) => read(target.files?.[0])}
          />
          {value && <Button onClick={() => onChange(null)}>Remove Logo</Button>}
        </div>
      )}
    </Field>
  );
}
