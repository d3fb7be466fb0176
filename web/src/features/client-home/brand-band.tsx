import { getBrand, getBrandLogo } from '#shared/organisation/contracts';
import { HOUR } from '#shared/time/durations';
import { useRead } from '../../lib/queries';
import { SupportContact } from '../../widgets/brand/support-contact';

/** Who provides the service, and how to reach them. A logo may be 200 KB, so it comes last. */
export function BrandBand({ mayLoadLogo }: { mayLoadLogo: boolean }) {
  const brand = useRead(getBrand, {}).data;
  const hasLogo = Boolean(brand?.logoId);
  const logo = useRead(getBrandLogo, {}, { enabled: hasLogo && mayLoadLogo, staleMs: HOUR });
  if (!brand?.legalName) return null;
  return (
    <section
      aria-label="Your provider"
      className="mb-4 flex flex-wrap items-center justify-between gap-x-6 gap-y-1 rounded-lg border border-l-4 border-l-accent bg-surface px-3 py-2"
    >
      <p className="flex min-h-8 min-w-0 items-center gap-3 text-base font-semibold wrap-anywhere">
        {hasLogo && logo.data?.logo && (
          // Logos are made for white paper.
          <img
            src={logo.data.logo}
            alt=""
            className="h-8 max-w-32 rounded bg-on-action object-contain p-1"
          />
        )}
        {brand.legalName}
      </p>
      <SupportContact />
    </section>
  );
}
