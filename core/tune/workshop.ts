/** Prices and scores a project's choices, and remembers them, so that several budgets share the drawing. */
import { recentCache } from '../cache.ts'
import { predict } from '../cost/predict.ts'
import type { GpuProfile } from '../cost/profile.ts'
import type { Work } from '../cost/support.ts'
import { InputError } from '../errors.ts'
import { memoryOf, storagesOf } from '../render/memory.ts'
import type { Pass } from '../render/pass.ts'
import type { PassWork } from '../render/work.ts'
import { extraMs } from '../run/budget.ts'
import { qualityOf, tierParams } from '../run/cases.ts'
import { stageOf, type Project } from '../run/stage.ts'
import type { Image } from '../scene/image.ts'
import { keyOf, presetWith, type Choice, type Cost, type Evaluator, type Fault } from './choice.ts'
import { DERIVABLE, derivedWork } from './derive.ts'

/** The part that needs a GPU. */
export interface Studio {
  count(frame: Pass[]): Promise<{ passes: PassWork[]; picture: Image }>
  draw(frame: Pass[]): Promise<Image>
  looks(picture: Image, bare: Image): number
}

interface Planned extends Pick<Work, 'engine'> {
  frame: Pass[]
  taps: number
  warning: string | undefined
}

/** Of all that is searched, these change a frame with no shadow too. */
const SHARED_WITH_NONE = ['atlas.filter', 'texture.format', 'quality.pixelLights', 'count', 'tiles']

function keeping({ technique, patch }: Choice, keep: (path: string) => boolean): Choice {
  return { technique, patch: Object.fromEntries(Object.entries(patch).filter(([path]) => keep(path))) }
}

function bareOf(choice: Choice): Choice {
  return { ...keeping(choice, (path) => SHARED_WITH_NONE.includes(path)), technique: 'none' }
}

/** Pictures are drawn from uncompressed textures. */
function pictureKey(choice: Choice): string {
  return keyOf(keeping(choice, (path) => path !== 'texture.format'))
}

export class Workshop {
  readonly effort = { counted: 0, scored: 0 }
  private readonly plans = recentCache<Planned>(4)
  private readonly counts = new Map<string, Work>()
  /** The latest count among each set of choices that can be derived from one another. */
  private readonly kin = new Map<string, { work: Work; taps: number }>()
  private readonly scores = new Map<string, number>()
  private readonly pictures = { bare: recentCache<Promise<Image>>(6), shadowed: recentCache<Promise<Image>>(3) }

  constructor(
    private readonly project: Project,
    private readonly studio: Studio,
  ) {}

  private plan(choice: Choice): Planned {
    return this.plans(keyOf(choice), () => {
      const { technique } = choice
      const preset = presetWith(this.project.preset, choice)
      const stage = stageOf({ ...this.project, preset })
      const { engine, taps = 1 } = qualityOf(tierParams(preset)) ?? {}
      const warning = stage
        .review([technique])
        .find(({ severity, subject }) => severity === 'warning' && subject === technique)
      return { frame: stage.plan(technique), engine, taps, warning: warning?.message }
    })
  }

  private picture(choice: Choice, draw: () => Promise<Image>): Promise<Image> {
    return this.pictures[choice.technique === 'none' ? 'bare' : 'shadowed'](pictureKey(choice), draw)
  }

  private async work(choice: Choice, mayDerive: boolean): Promise<Work> {
    const key = keyOf(choice)
    if (this.counts.has(key)) return this.counts.get(key)!
    const { frame, engine, taps } = this.plan(choice)
    const kinKey = keyOf(keeping(choice, (path) => !DERIVABLE.includes(path)))
    const kin = mayDerive ? this.kin.get(kinKey) : undefined
    const derived = kin && derivedWork(kin.work, frame, taps / kin.taps)
    if (derived) return derived
    const { passes, picture } = await this.studio.count(frame)
    await this.picture(choice, () => Promise.resolve(picture))
    const work = { passes, storages: storagesOf(frame), engine }
    this.effort.counted++
    this.counts.set(key, work)
    this.kin.set(kinKey, { work, taps })
    return work
  }

  /** A choice past one of the scene's limits is passed over, as one with a warning is. */
  private faultOf(choice: Choice): string | undefined {
    try {
      return this.plan(choice).warning
    } catch (error) {
      if (error instanceof InputError) return error.message
      throw error
    }
  }

  private async cost(choice: Choice, phones: GpuProfile[], mayDerive: boolean): Promise<Cost | Fault> {
    const fault = this.faultOf(choice)
    if (fault !== undefined) return { fault }
    const [work, bare] = [await this.work(choice, mayDerive), await this.work(bareOf(choice), mayDerive)]
    const [memory, bareMemory] = [memoryOf(work.storages), memoryOf(bare.storages)]
    const shared = {
      extraBytes: memory.shadowMapBytes + Math.max(0, memory.textureBytes - bareMemory.textureBytes),
      counted: [choice, bareOf(choice)].every((each) => this.counts.has(keyOf(each))),
    }
    const costs: Cost[] = []
    for (const phone of phones) {
      const prediction = predict(work, bare, phone, this.project.preset.params.phone)
      if (!prediction.supported) return { fault: prediction.reason }
      costs.push({ extraMs: extraMs(prediction), gpu: phone.id, ...shared })
    }
    return costs.reduce((worst, cost) => (cost.extraMs.high > worst.extraMs.high ? cost : worst))
  }

  private async looks(choice: Choice): Promise<number> {
    const key = pictureKey(choice)
    if (!this.scores.has(key)) {
      if (this.faultOf(choice) !== undefined) return 0
      const drawn = (each: Choice): Promise<Image> => this.picture(each, () => this.studio.draw(this.plan(each).frame))
      this.scores.set(key, this.studio.looks(await drawn(choice), await drawn(bareOf(choice))))
      this.effort.scored++
    }
    return this.scores.get(key)!
  }

  /** Costs are those on the worst of the phones. */
  evaluatorFor(phones: GpuProfile[]): Evaluator {
    return {
      estimate: (choice) => this.cost(choice, phones, true),
      count: (choice) => this.cost(choice, phones, false),
      looks: (choice) => this.looks(choice),
    }
  }
}
