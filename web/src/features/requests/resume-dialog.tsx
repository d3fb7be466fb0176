import { useState } from 'react';
import { resumeRequest, type RequestDetail } from '#shared/requests/contracts';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { dialogWidth, RequestFields } from './request-fields';
import { correctionsOf, draftOf, type DraftValues } from './draft';

export function ResumeDialog({ request, onClose }: { request: RequestDetail; onClose(): void }) {
  const { requestId, accountNumber, orderUnconfirmed, likelyPin, productId } = request;
  const [fields] = useState(request.correctable);
  const form = useForm(resumeRequest, {
    initial: draftOf({ ...request.request, productId }),
    toInput: (values: DraftValues) => ({
      requestId,
      corrections: correctionsOf(fields, values),
      orderAgain: values.orderAgain,
      keepPin: values.keepPin,
    }),
    nestedIn: 'corrections',
    ignoresEnter: true,
    success: 'Request resumed',
    onDone: onClose,
  });

  return (
    <FormDialog
      form={form}
      submitLabel="Resume"
      title="Resume this request"
      description="Completed steps are skipped, unless a correction changes what they did."
      width={dialogWidth(fields)}
      onClose={onClose}
    >
      {orderUnconfirmed && (
        <Notice tone="warn" title="Starlink did not confirm the order">
          <p>Resuming looks for it again. Ordering twice could mean paying twice.</p>
          <CheckboxInput
            form={form}
            name="orderAgain"
            label="I have checked the Starlink account and it is not there: order again"
          />
        </Notice>
      )}
      {likelyPin && (
        <Notice tone="warn" title="The pin does not fit the address">
          <div className="mt-1.5 flex flex-wrap items-center gap-x-4 gap-y-1">
            <Button
              onClick={() => {
                form.set('latitude', likelyPin.latitude);
                form.set('longitude', likelyPin.longitude);
              }}
            >
              Use {likelyPin.latitude}, {likelyPin.longitude}
            </Button>
            <CheckboxInput form={form} name="keepPin" label="The pin is right as it is" />
          </div>
        </Notice>
      )}
      <RequestFields form={form} fields={fields} accountNumber={accountNumber} />
    </FormDialog>
  );
}
