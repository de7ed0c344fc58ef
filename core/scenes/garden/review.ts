/** Findings that tell the user how their plant and ground images were interpreted. */
import type { Finding } from '../../base/finding.ts'
import type { Plot } from './bed.ts'
import { OWN_CROP } from './own-plant.ts'

function reviewPlant({ crop: { name, stages, beds } }: Plot): Finding[] {
  if (name !== OWN_CROP) return []
  const order = stages.join(', ')
  const message =
    beds.length > 1
      ? `Each model takes the place of the last: ${order}. A mask cannot take a shadow back, so it keeps any part of an earlier model that a later one does not cover.`
      : stages.length > 1
        ? `The plant sprouts in this order: ${order}.`
        : 'The plant has one stage, so all of it grows at once.'
  const text = 'For another order, set plant.order or plant.sections, or give a model for each stage.'
  return [
    { code: 'plant-stages', severity: 'info', subject: name, message, ...(beds.length === 1 && { fix: { text } }) },
  ]
}

function reviewGround({ ownGround, planting: { holdsMask } }: Plot): Finding[] {
  if (!ownGround?.hasAlpha) return []
  const [message, text, alpha] = holdsMask
    ? ['is used as the growth mask, as it is', 'Bake a new mask in its place', 'replace']
    : ['is replaced by the growth mask, and the ground is drawn opaque', 'Use it as the mask', 'mask']
  return [
    {
      code: 'ground-alpha',
      severity: 'info',
      subject: ownGround.name,
      message: `The alpha of ${ownGround.name} ${message}.`,
      fix: { text, patch: { 'ground.alpha': alpha } },
    },
  ]
}

export function reviewPlots(plots: Plot[]): Finding[] {
  const byGround = new Map(plots.map((plot) => [plot.ownGround, plot]))
  return [...plots.flatMap(reviewPlant), ...[...byGround.values()].flatMap(reviewGround)]
}
