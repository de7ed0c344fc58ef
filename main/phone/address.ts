/** Picks the one address on which a phone is served. */
import { BlockList } from 'node:net'
import { networkInterfaces } from 'node:os'
import { HostError, InputError } from '../../core/base/errors.ts'
import type { LanAddress } from '../../core/features/phone/messages.ts'

type Interfaces = Record<string, { address: string; family: string }[] | undefined>

const PRIVATE = new BlockList()
PRIVATE.addSubnet('192.168.0.0', 16)
PRIVATE.addSubnet('10.0.0.0', 8)
PRIVATE.addSubnet('172.16.0.0', 12)

/** Containers, virtual machines and VPNs: a phone is not on these, and strangers may be. */
const VIRTUAL =
  /^(docker|br-|veth|virbr|lx[cd]br|cni|vmnet|vbox|bridge|u?tun|tap|wg|zt|ppp|ipsec)|virtual|vmware|vpn|zerotier|wireguard|tailscale/i
const WIRELESS = /^(wl|wi-?fi|en0$)/i

/** This machine's private IPv4 addresses, Wi-Fi first. */
export function lanAddresses(interfaces: Interfaces = networkInterfaces()): LanAddress[] {
  const rank = ({ name }: LanAddress): number => (VIRTUAL.test(name) ? 2 : WIRELESS.test(name) ? 0 : 1)
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries.flatMap(({ address, family }) =>
        family === 'IPv4' && PRIVATE.check(address) ? [{ address, name }] : [],
      ),
    )
    .sort((a, b) => rank(a) - rank(b))
}

/** `wanted` may also be 127.0.0.1, for a phone whose port is forwarded over USB. */
export function chooseAddress(
  wanted = process.env.SHADOWBENCH_PHONE_ADDRESS || undefined,
  interfaces?: Interfaces,
): string {
  if (wanted === '127.0.0.1') return wanted
  const known = lanAddresses(interfaces)
  const listed = known.map(({ address, name }) => `${address} (${name})`).join(', ')
  if (wanted !== undefined) {
    if (known.some(({ address }) => address === wanted)) return wanted
    throw new InputError(`"${wanted}" is no private address of this computer; it has ${listed || 'none'}`)
  }
  const real = known.find(({ name }) => !VIRTUAL.test(name))
  if (real) return real.address
  throw new HostError(
    "this computer is on no private network; join the phone's Wi-Fi" +
      (listed && `, or choose one of its virtual addresses: ${listed}`),
  )
}

/** A name that stands for the address in the link, such as `studio.local`. */
export function chooseHostname(wanted = process.env.SHADOWBENCH_PHONE_HOSTNAME || undefined): string | undefined {
  if (wanted === undefined || /^[a-z\d]([a-z\d.-]{0,98}[a-z\d])?$/i.test(wanted)) return wanted?.toLowerCase()
  throw new InputError(`"${wanted}" is no host name; expected one such as studio.local, with no port`)
}
