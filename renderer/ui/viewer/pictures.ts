/** Each technique's latest picture, kept on the GPU so that panning, zooming and wiping draw no scene. */
import { pictureOf, type Pass, type Target } from '../../../core/render/pass.ts'
import type { Project } from '../../../core/run/stage.ts'
import { sceneKinds } from '../../../core/scene/kinds.ts'
import type { Executor } from '../../gl/executor.ts'
import { overdrawPass } from '../../measure/counting-pass.ts'
import { planOf } from '../state/plans.ts'

export type PictureKind = 'color' | 'overdraw' | 'mask'

export interface Moment {
  project: Project
  seconds: number
  kind: PictureKind
}

interface Picture {
  kind: PictureKind
  target: Target
  art: Project['art']
  signature: string
  release: () => void
}

/** All that decides a picture besides its art. Other techniques' parameters do not. */
function signatureOf({ project: { preset }, seconds, kind }: Moment, technique: string): string {
  const others = sceneKinds[preset.scene].techniques.map(({ id }) => id).filter((id) => id !== technique)
  const params = Object.entries(preset.params).filter(([name]) => !others.includes(name))
  return JSON.stringify([preset.scene, params, kind, kind === 'mask' ? 0 : seconds])
}

function passesOf({ project, seconds, kind }: Moment, technique: string): Pass[] {
  const passes = planOf(project, seconds, technique)
  if (kind === 'mask') return passes.filter((pass) => pass.once)
  const screen = pictureOf(passes)
  const key = `viewer ${technique} ${kind} ${screen.key}`
  if (kind === 'overdraw') return [...passes.slice(0, -1), overdrawPass(passes.at(-1)!, key)]
  const target: Target = { ...screen, key, filter: 'bilinear' }
  return passes.map((pass) => (pass.target.key === screen.key ? { ...pass, target } : pass))
}

export class Pictures {
  private readonly pictures = new Map<string, Picture>()

  constructor(private readonly executor: Executor) {}

  /** The last picture of that kind, even if it is out of date. */
  get(technique: string, kind: PictureKind): Target | undefined {
    const picture = this.pictures.get(technique)
    return picture?.kind === kind ? picture.target : undefined
  }

  isCurrent(moment: Moment, technique: string): boolean {
    const picture = this.pictures.get(technique)
    return picture?.art === moment.project.art && picture.signature === signatureOf(moment, technique)
  }

  draw(moment: Moment, technique: string): void {
    const passes = passesOf(moment, technique)
    const release = this.executor.hold(passes)
    try {
      this.executor.draw(passes)
    } catch (cause) {
      release()
      throw cause
    }
    this.pictures.get(technique)?.release()
    const signature = signatureOf(moment, technique)
    this.pictures.set(technique, {
      kind: moment.kind,
      target: pictureOf(passes),
      art: moment.project.art,
      signature,
      release,
    })
  }

  keepOnly(techniques: string[]): void {
    for (const [technique, { release }] of this.pictures) {
      if (techniques.includes(technique)) continue
      release()
      this.pictures.delete(technique)
    }
  }
}
