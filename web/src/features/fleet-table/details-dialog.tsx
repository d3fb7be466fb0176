import { useState } from 'react';
import { updateLineDetails, updateSite } from '#shared/fleet-table/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { changeTags, splitTags, tagsSchema, type LineDetails } from '#shared/fleet/line-details';
import { useCanCall } from '../../lib/session';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

type Values = Omit<LineDetails, 'tags'> & { tags: string };

/** Only what was edited is sent, so that someone else's change to the rest stands. */
function changesOf(before: LineDetails, values: Values) {
  const tags = splitTags(values.tags);
  const ifChanged = (field: Exclude<keyof Values, 'tags'>) =>
    values[field] === before[field] ? undefined : values[field];
  return {
    addTags: changeTags(tags, { remove: before.tags }),
    removeTags: changeTags(before.tags, { remove: tags }),
    costCentre: ifChanged('costCentre'),
    siteContact: ifChanged('siteContact'),
    // A manager's operation refuses even the name of this field.
    ...(values.externalId !== before.externalId && { externalId: values.externalId }),
  };
}

interface Props {
  line: LineDetail;
  details: LineDetails;
  onClose(): void;
}

export function DetailsDialog({ line, details, onClose }: Props) {
  const [opened] = useState({ details, clientId: line.clientId });
  const isStaff = useCanCall(updateLineDetails);
  const form = useForm(isStaff ? updateLineDetails : updateSite, {
    initial: { ...details, tags: details.tags.join(', ') },
    toInput: (values: Values) => ({
      serviceLineNumber: line.serviceLineNumber,
      clientId: opened.clientId,
      ...changesOf(opened.details, values),
    }),
    check: ({ tags }) => ({
      tags: tagsSchema.safeParse(splitTags(tags)).error?.issues[0]?.message,
    }),
    success: 'Site details saved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Site Details"
      description={
        isStaff
          ? "The line's client sees these. A later client does not."
          : 'Your team and your provider see these.'
      }
      submitLabel="Save"
      onClose={onClose}
    >
      <TextInput form={form} name="tags" label="Tags" hint="Between commas" />
      <TextInput form={form} name="costCentre" label="Cost Centre" />
      <TextInput form={form} name="siteContact" label="Site Contact" />
      {isStaff && <TextInput form={form} name="externalId" label="External ID" />}
    </FormDialog>
  );
}
