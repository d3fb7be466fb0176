import { useState } from 'react';
import { grantSchema, type Grant } from '#shared/access/permissions';
import {
  DEFAULT_TOP_UP_LIMIT,
  GRANT_NAMES,
  setGrants,
  TOP_UP_LIMIT_DAYS,
  type Profile,
} from '#shared/users/contracts';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/field';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';

const MEANINGS: Record<Grant, string> = {
  finance: "billing, payments and Starlink's costs, with no changes to service",
  field_work: 'add and remove terminals, and top up within a limit',
};

export function grantNames({ grants = [] }: Profile): string {
  return grants.map((grant) => GRANT_NAMES[grant]).join(', ');
}

function GrantsDialog({ user, onClose }: { user: Profile; onClose(): void }) {
  const { userId, email, grants = [], topUpLimit = DEFAULT_TOP_UP_LIMIT } = user;
  const form = useForm(setGrants, {
    initial: { userId, grants, topUpLimit },
    success: `Grants saved for ${email}`,
    onDone: onClose,
  });
  const field = useField(form, 'grants');
  const chosen = form.values.grants;
  const toggle = (grant: Grant, isOn: boolean) =>
    field.onChange(isOn ? [...chosen, grant] : chosen.filter((each) => each !== grant));
  return (
    <FormDialog
      form={form}
      title={`Grants for ${email}`}
      description="What they may do beyond the Tech Admin role."
      submitLabel="Save Grants"
      onClose={onClose}
    >
      {grantSchema.options.map((grant) => (
        <Checkbox
          key={grant}
          label={`${GRANT_NAMES[grant]}: ${MEANINGS[grant]}`}
          checked={chosen.includes(grant)}
          onChange={({ target }) => toggle(grant, target.checked)}
        />
      ))}
      {chosen.includes('field_work') && (
        <NumberInput
          form={form}
          name="topUpLimit"
          label="Top-up Limit"
          hint={`Blocks for one line in any ${TOP_UP_LIMIT_DAYS} days`}
        />
      )}
    </FormDialog>
  );
}

export function GrantsButton({ user }: { user: Profile }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button title={`Change the grants of ${user.email}`} onClick={() => setIsOpen(true)}>
        {grantNames(user) || 'No grants'}
      </Button>
      {isOpen && <GrantsDialog user={user} onClose={() => setIsOpen(false)} />}
    </>
  );
}
