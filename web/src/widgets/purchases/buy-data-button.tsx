import { useState, type ComponentProps } from 'react';
import { Button } from '../../ui/button';
import type { Site } from '../asks/ask-dialog';
import { BuyDataDialog, useBuyLabel } from './buy-data-dialog';

interface BuyDataButtonProps extends Pick<ComponentProps<typeof Button>, 'variant'> {
  line: Site;
}

export function BuyDataButton({ line, variant }: BuyDataButtonProps) {
  const label = useBuyLabel(line);
  const [isOpen, setOpen] = useState(false);
  if (!label) return null;
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && <BuyDataDialog line={line} onClose={() => setOpen(false)} />}
    </>
  );
}
