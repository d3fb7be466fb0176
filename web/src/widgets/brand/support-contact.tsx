import { Mail, Phone } from 'lucide-react';
import { getBrand } from '#shared/organisation/contracts';
import { useRead } from '../../lib/queries';

const LINK = 'inline-flex min-h-6 items-center gap-1.5 font-medium text-accent wrap-anywhere';

/** The reseller's support phone and address as links, or nothing if it has given neither. */
export function SupportContact({ label = 'Need help?' }: { label?: string }) {
  const { supportEmail, supportPhone } = useRead(getBrand, {}).data ?? {};
  if (!supportEmail && !supportPhone) return null;
  return (
    <p className="flex flex-wrap items-center gap-x-4 gap-y-1">
      <span className="text-muted">{label}</span>
      {supportPhone && (
        <a href={`tel:${supportPhone.replace(/\(0\)|[^\d+]/g, '')}`} className={LINK}>
          <Phone aria-hidden className="size-4 shrink-0" />
          {supportPhone}
        </a>
      )}
      {supportEmail && (
        <a href={`mailto:${encodeURIComponent(supportEmail).replace('%40', '@')}`} className={LINK}>
          <Mail aria-hidden className="size-4 shrink-0" />
          {supportEmail}
        </a>
      )}
    </p>
  );
}
