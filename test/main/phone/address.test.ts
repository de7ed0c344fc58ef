import { expect, test, vi } from 'vitest'
import { HostError, InputError } from '../../../core/base/errors.ts'
import { chooseAddress, chooseHostname } from '../../../main/phone/address.ts'

vi.stubEnv('SHADOWBENCH_PHONE_ADDRESS', '')

const machineWith = (addresses: Record<string, string>) =>
  Object.fromEntries(Object.entries(addresses).map(([name, address]) => [name, [{ address, family: 'IPv4' }]]))
const away = { lo: '127.0.0.1', docker0: '172.17.0.1', tun0: '10.8.0.2', eth1: '203.0.113.7' }
const atHome = machineWith({ ...away, eth0: '10.0.0.5', wlan0: '192.168.1.20' })

test('Wi-Fi is chosen, unless another private address is asked for', () => {
  expect(chooseAddress(undefined, atHome)).toBe('192.168.1.20')
  expect(chooseAddress('10.0.0.5', atHome)).toBe('10.0.0.5')
})

test('a public address, a VPN or a container is never chosen unasked', () => {
  expect(() => chooseAddress(undefined, machineWith(away))).toThrow(HostError)
  expect(() => chooseAddress(undefined, machineWith(away))).toThrow('10.8.0.2 (tun0)')
})

test.each(['0.0.0.0', '::', '', '203.0.113.7', '192.168.1.21'])('"%s" is refused', (address) => {
  expect(() => chooseAddress(address, atHome)).toThrow(InputError)
})

test('a host name is one that a browser will send back', () => {
  expect(chooseHostname('Studio.local')).toBe('studio.local')
  expect(() => chooseHostname('studio.local:80')).toThrow(InputError)
})
