import { listOwners } from '#shared/attention/contracts';
import { useRead } from '../../lib/queries';
import { useSession } from '../../lib/session';
import { SelectField } from '../../ui/controls';

interface OwnerInputProps {
  /** Null is no owner. */
  value: string | null;
  error: string | undefined;
  onChange(ownerId: string | null): void;
}

/** The user is always among the choices, also while the list of staff is loading or old. */
export function OwnerInput({ value, error, onChange }: OwnerInputProps) {
  const { userId } = useSession().profile;
  const staff = useRead(listOwners, {});
  const others = (staff.data?.items ?? []).filter((each) => each.userId !== userId);
  return (
    <SelectField
      label="Owner"
      hint="Only staff see it."
      value={value ?? ''}
      error={error ?? (staff.error ? 'The other staff could not be loaded' : undefined)}
      onChange={({ target }) => onChange(target.value || null)}
    >
      <option value={userId}>Me</option>
      <option value="">No owner</option>
      {others.map((each) => (
        <option key={each.userId} value={each.userId}>
          {each.name}
        </option>
      ))}
    </SelectField>
  );
}
