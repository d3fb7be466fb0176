export const noticeOperations = [];
