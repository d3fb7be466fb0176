export const rows = {
  createSocketTicket: ['signed-in'],
};
