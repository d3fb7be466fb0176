import type { CommandOf } from '#shared/line-commands/commands';
import { setNickname, setPublicIp } from '../../starlink/provisioning';
import type { Command } from '../command';
import { readLine } from './line-state';

// Both are sent even if the stored line already says so, as it may be a sync behind.

export const rename: Command<CommandOf<'rename'>> = {
  permission: 'sites:manage',
  action: 'line.rename_sent',
  isSentOnce: false,
  plan: ({ nickname }, { line }) => ({ before: { nickname: line.nickname }, after: { nickname } }),
  send: ({ starlink, line, input }) =>
    setNickname(starlink, line.serviceLineNumber, input.nickname),
  findEffect: async (run) => (await readLine(run)).nickname === run.input.nickname,
  rereads: () => ['line'],
};

export const setIpPolicy: Command<CommandOf<'set_ip_policy'>> = {
  permission: 'lines:operate',
  action: 'line.ip_policy_changed',
  isSentOnce: false,
  plan: ({ publicIp }, { line }) => ({ before: { publicIp: line.publicIp }, after: { publicIp } }),
  send: ({ starlink, line, input }) =>
    setPublicIp(starlink, line.serviceLineNumber, input.publicIp),
  findEffect: async (run) => (await readLine(run)).publicIp === run.input.publicIp,
  rereads: () => ['line'],
  accepted: ({ publicIp }) => ({ publicIp }),
};
