import { Search } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { TypeAhead, type Typed } from './type-ahead';

const SearchDialog = lazy(async () => ({
  default: (await import('./search-dialog')).SearchDialog,
}));

function OpenSearch({ onClose }: { onClose(): void }) {
  const [typed, setTyped] = useState<Typed>({ text: '', isEntered: false });
  return (
    <Suspense fallback={<TypeAhead onType={setTyped} onClose={onClose} />}>
      <SearchDialog typed={typed} onType={setTyped} onClose={onClose} />
    </Suspense>
  );
}

/** Opens on Ctrl-K, or Command-K, from any page. */
export function QuickSearch() {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setIsOpen(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-label="Find anything (Ctrl-K)"
        aria-keyshortcuts="Control+K"
        onClick={() => setIsOpen(true)}
        className="flex h-8 shrink-0 items-center gap-2 rounded-md px-2 text-muted hover:text-ink md:w-72 md:border md:bg-canvas xl:w-96"
      >
        <Search aria-hidden className="size-4" />
        <span className="flex-1 text-left max-md:hidden">Find anything</span>
        <kbd className="rounded border px-1 font-sans text-xs max-md:hidden">Ctrl-K</kbd>
      </button>
      {isOpen && <OpenSearch onClose={() => setIsOpen(false)} />}
    </>
  );
}
