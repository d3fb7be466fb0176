import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { Notice } from './notice';

interface DialogProps {
  title: string;
  description?: ReactNode;
  /** In pixels. */
  width?: number;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered, so its contents start afresh each time. */
export function Dialog({ title, description, width = 480, onClose, children }: DialogProps) {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-30 bg-scrim" />
        <Radix.Content
          {...(description ? {} : { 'aria-describedby': undefined })}
          // A stray click, or one on a toast, must not throw away what was typed.
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          style={{ maxWidth: width }}
          className="fixed top-1/2 left-1/2 z-30 grid max-h-[92dvh] w-[calc(100%-1.5rem)] -translate-1/2 grid-cols-1 gap-4 overflow-y-auto rounded-xl border bg-surface p-5 shadow-xl"
        >
          <div className="pr-8 wrap-anywhere">
            <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
            {description && (
              <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
            )}
          </div>
          {children}
          <Button
            variant="ghost"
            icon={X}
            aria-label="Close"
            onClick={onClose}
            className="absolute top-3 right-3"
          />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap justify-end gap-2">{children}</div>;
}

interface ConfirmDialogProps extends Omit<DialogProps, 'children'> {
  confirmLabel: string;
  busyLabel?: string;
  isDangerous?: boolean;
  busy?: boolean;
  disabled?: boolean;
  error?: Error | null;
  onConfirm(): void;
  children?: ReactNode;
}

export function ConfirmDialog(props: ConfirmDialogProps) {
  const { confirmLabel, busyLabel = confirmLabel, busy, error } = props;
  return (
    <Dialog
      title={props.title}
      description={props.description}
      width={props.width}
      onClose={props.onClose}
    >
      {props.children}
      {error && <Notice tone="bad">{error.message}</Notice>}
      <DialogActions>
        <Button onClick={props.onClose}>Cancel</Button>
        <Button
          variant={props.isDangerous ? 'danger' : 'primary'}
          busy={busy}
          disabled={props.disabled}
          onClick={props.onConfirm}
        >
          {busy ? busyLabel : confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
