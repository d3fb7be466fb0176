import { Copy } from 'lucide-react';
import { toast } from 'sonner';
import { toastError } from '../lib/toasts';

export function CopyId({ id }: { id: string }) {
  const copy = () =>
    navigator.clipboard.writeText(id).then(
      () => toast.success('Copied'),
      (error: unknown) => toastError('Could not copy', error),
    );
  return (
    <span className="inline-flex max-w-full items-center font-mono text-xs font-normal">
      <span className="min-w-0 truncate in-[dd]:whitespace-normal" title={id}>
        {id}
      </span>
      <button
        type="button"
        aria-label={`Copy ${id}`}
        onClick={copy}
        className="-my-0.5 grid size-6 shrink-0 place-items-center rounded text-muted hover:text-ink"
      >
        <Copy aria-hidden className="size-3" />
      </button>
    </span>
  );
}
