import { useEffect } from 'react';
import { getBrand } from '#shared/organisation/contracts';
import { screenColoursOf } from '#shared/organisation/palette';
import { useRead } from '../../lib/queries';

/** Puts the reseller's colour on links and buttons. It is set on the root, which holds dialogs too. */
export function BrandColours() {
  const { colour } = useRead(getBrand, {}).data ?? {};
  useEffect(() => {
    if (!colour) return;
    const { style } = document.documentElement;
    const { onLight, onDark, action } = screenColoursOf(colour);
    const tokens = Object.entries({
      '--color-accent': `light-dark(${onLight}, ${onDark})`,
      '--color-action': action,
    });
    for (const [name, value] of tokens) style.setProperty(name, value);
    return () => tokens.forEach(([name]) => style.removeProperty(name));
  }, [colour]);
  return null;
}
