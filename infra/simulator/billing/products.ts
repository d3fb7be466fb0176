export interface DataProduct {
  productId: string;
  price: number;
  gigabytes: number;
}

export interface SimProduct {
  productReferenceId: string;
  name: string;
  price: number;
  /** A metered plan has an allowance and a price per GB beyond it. A block plan buys its data. */
  family: 'metered' | 'blocks';
  isMobile: boolean;
  maxTerminals: number;
  allowanceGb: number;
  overagePricePerGb: number;
  topUp: DataProduct | null;
  blocks: DataProduct[];
}

function blockPlan(scope: 'local' | 'global', price: number, pricePer50Gb: number): SimProduct {
  const block = (kind: string, gigabytes: number, blockPrice: number) => ({
    productId: `demo-${scope}-priority-${gigabytes}gb-${kind}-usd`,
    price: blockPrice,
    gigabytes,
  });
  const isGlobal = scope === 'global';
  return {
    productReferenceId: `demo-${scope}-priority-terminal-access-fee-usd`,
    name: isGlobal ? 'Global Priority' : 'Local Priority',
    price,
    family: 'blocks',
    isMobile: isGlobal,
    maxTerminals: isGlobal ? 2 : 1,
    allowanceGb: 0,
    overagePricePerGb: 0,
    topUp: block('top-up', 50, pricePer50Gb),
    blocks: [block('block', 50, pricePer50Gb), block('block', 500, 5 * pricePer50Gb)],
  };
}

export function meteredPlan(
  id: string,
  name: string,
  price: number,
  allowanceGb: number,
): SimProduct {
  const isMobile = id.startsWith('mobile');
  return {
    productReferenceId: `demo-${id}-usd`,
    name,
    price,
    family: 'metered',
    isMobile,
    maxTerminals: 1,
    allowanceGb,
    overagePricePerGb: isMobile ? 2 : 0.5,
    topUp: null,
    blocks: [],
  };
}

/** Made-up plans and prices, all in US dollars. No demo line is on the last. */
export const PRODUCTS = [
  blockPlan('local', 40, 25),
  meteredPlan('business-fixed-1tb', 'Business Fixed 1 TB', 249.9, 1000),
  meteredPlan('business-fixed-40gb', 'Business Fixed 40 GB', 70, 40),
  meteredPlan('mobile-priority-50gb', 'Mobile Priority 50 GB', 150, 50),
  blockPlan('global', 150, 100),
  meteredPlan('business-fixed-2tb', 'Business Fixed 2 TB', 480, 2000),
];

export function findProduct(id: string | null, products = PRODUCTS): SimProduct | undefined {
  return products.find((product) => product.productReferenceId === id);
}

export function findDataProduct(id: string, products: SimProduct[]): DataProduct | undefined {
  return products
    .flatMap((each) => [...each.blocks, ...(each.topUp ? [each.topUp] : [])])
    .find((each) => each.productId === id);
}

export const overageIdOf = (productId: string) => `${productId}-overage`;
