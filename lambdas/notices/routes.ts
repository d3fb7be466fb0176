export const noticeRoutes = [];
