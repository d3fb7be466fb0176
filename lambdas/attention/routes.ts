export const attentionRoutes = [];
