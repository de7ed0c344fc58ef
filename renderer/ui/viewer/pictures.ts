/** Each case's latest picture, kept on the GPU so that panning, zooming and wiping draw no scene. */
import { serialOf } from '../../../core/cache.ts'
import { cascadePass } from '../../../core/lighting/cascade-view.ts'
import { withBackdrop } from '../../../core/render/backdrop.ts'
import { pictureOf, type Pass, type Target } from '../../../core/render/pass.ts'
import { caseOf } from '../../../core/run/cases.ts'
import type { Project } from '../../../core/run/stage.ts'
import { sceneKinds } from '../../../core/scene/kinds.ts'
import type { MeshScene } from '../../../core/scene/mesh-scene.ts'
import { growthMaskViews } from '../../../core/techniques/mesh/mask-view.ts'
import type { Executor } from '../../gl/executor.ts'
import { overdrawPass } from '../../measure/counting-pass.ts'
import { planOf, stageAt } from '../state/plans.ts'

export type PictureKind = 'color' | 'overdraw' | 'cascades' | 'mask'

export interface Moment {
  project: Project
  seconds: number
  kind: PictureKind
}

interface Picture {
  kind: PictureKind
  target: Target
  signature: string
  release: () => void
}

/** All that decides a picture. Other techniques' parameters do not, nor the phone's. */
function signatureOf({ project: { preset, art, model, backdrop }, seconds, kind }: Moment, caseId: string): string {
  const { technique, params } = caseOf(preset, caseId)
  const others = sceneKinds[preset.scene].techniques.map(({ id }) => id).filter((id) => id !== technique)
  const own = Object.entries(params).filter(([name]) => !others.includes(name) && name !== 'phone')
  const files = [art, model, backdrop].map((each) => each && serialOf(each))
  return JSON.stringify([preset.scene, files, own, kind, kind === 'mask' ? 0 : seconds])
}

function passesOf({ project, seconds, kind }: Moment, caseId: string): Pass[] {
  if (kind === 'mask') return growthMaskViews(stageAt(project, seconds).scene(caseId) as MeshScene)
  const passes =
    kind === 'cascades'
      ? cascadePass(stageAt(project, seconds).scene(caseId) as MeshScene)
      : planOf(project, seconds, caseId)
  const screen = pictureOf(passes)
  const key = `viewer ${caseId} ${kind} ${screen.key}`
  if (kind === 'overdraw') return [...passes.slice(0, -1), overdrawPass(passes.at(-1)!, key)]
  const target: Target = { ...screen, key, filter: 'bilinear' }
  return withBackdrop(passes, project.backdrop).map((pass) =>
    pass.target.key === screen.key ? { ...pass, target } : pass,
  )
}

export class Pictures {
  private readonly pictures = new Map<string, Picture>()

  constructor(private readonly executor: Executor) {}

  /** The last picture of that kind, even if it is out of date. */
  get(caseId: string, kind: PictureKind): Target | undefined {
    const picture = this.pictures.get(caseId)
    return picture?.kind === kind ? picture.target : undefined
  }

  isCurrent(moment: Moment, caseId: string): boolean {
    const picture = this.pictures.get(caseId)
    return picture?.signature === signatureOf(moment, caseId)
  }

  draw(moment: Moment, caseId: string): void {
    const passes = passesOf(moment, caseId)
    const release = this.executor.hold(passes)
    try {
      this.executor.draw(passes)
    } catch (cause) {
      release()
      throw cause
    }
    this.pictures.get(caseId)?.release()
    const signature = signatureOf(moment, caseId)
    this.pictures.set(caseId, {
      kind: moment.kind,
      target: pictureOf(passes),
      signature,
      release,
    })
  }

  keepOnly(caseIds: string[]): void {
    for (const [caseId, { release }] of this.pictures) {
      if (caseIds.includes(caseId)) continue
      release()
      this.pictures.delete(caseId)
    }
  }
}
