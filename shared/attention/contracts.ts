export const attentionOperations = [];
