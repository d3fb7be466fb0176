import { Search } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Button } from '../../ui/button';

const SearchDialog = lazy(async () => ({
  default: (await import('./search-dialog')).SearchDialog,
}));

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
      <Button
        variant="ghost"
        icon={Search}
        aria-label="Find anything (Ctrl-K)"
        aria-keyshortcuts="Control+K"
        onClick={() => setIsOpen(true)}
      />
      <Suspense>{isOpen && <SearchDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
