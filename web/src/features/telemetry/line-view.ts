import { useSearchParams } from 'react-router-dom';

/**
 * The picked terminal, router or range, kept in the address. It replaces the history entry, so
 * that the page's Back button leaves the page.
 */
export function useLineView(name: 'terminal' | 'router' | 'range') {
  const [params, setParams] = useSearchParams();
  const pick = (value: string) => {
    const next = new URLSearchParams(location.search);
    next.set(name, value);
    setParams(next, { replace: true, preventScrollReset: true });
  };
  return [params.get(name), pick] as const;
}
