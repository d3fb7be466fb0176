export const pricingOperations = [];
