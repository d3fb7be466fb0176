export const pricingRoutes = [];
