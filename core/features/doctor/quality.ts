/** What the phone and the quality tier allow, whatever the scene. */
import { profileLabel } from '../../cost/profiles.ts'
import { whyNoShadowMaps } from '../../cost/support.ts'
import { engineOf } from '../../engines/engines.ts'
import { qualityOf, tierParams, tiersOf } from '../../run/cases.ts'
import { note, warning, type CheckContext, type Diagnosis } from './check-context.ts'

const INSTEAD = 'blob, planar or baked shadows'

export function canHaveMaps({ profile, scene }: CheckContext): boolean {
  return whyNoShadowMaps(profile, scene.quality.engine) === undefined
}

export function qualityFindings({ profile, scene, shadowsAreOn, tier, tierName }: CheckContext): Diagnosis[] {
  const phone = profileLabel(profile)
  const reason = whyNoShadowMaps(profile, scene.quality.engine)
  if (reason !== undefined) {
    return shadowsAreOn
      ? [
          warning('hardware-unsupported', phone, reason, `Turn real-time shadows off, and use ${INSTEAD}`, {
            'quality.shadows': false,
          }),
        ]
      : [note('maps-left-out', tierName, 'Real-time shadows are off, as this phone needs.', `Use ${INSTEAD}.`)]
  }
  const findings: Diagnosis[] = []
  if (!shadowsAreOn) {
    const message = `Real-time shadows are off${tier ? ' in this tier' : ''}.`
    findings.push(warning('shadows-off', tierName, message, 'Turn real-time shadows on', { 'quality.shadows': true }))
  }
  const caveat = engineOf(scene.quality).phones?.systemCaveat(profile)
  if (caveat) {
    findings.push(note('windows-phone-only', phone, caveat, `If you ship there, use ${INSTEAD}.`))
  }
  return findings
}

/** Players may be moved to any tier, so those without shadows are worth knowing of. */
export function otherTierFindings({ project: { preset }, tier: own }: CheckContext): Diagnosis[] {
  return tiersOf(preset)
    .filter((tier) => tier !== own && !qualityOf(tierParams(preset, tier))!.shadows)
    .map(({ name }) =>
      note('shadows-off', name, 'Real-time shadows are off in this tier.', `Give its phones ${INSTEAD}.`),
    )
}
