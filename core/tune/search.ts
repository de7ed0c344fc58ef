/**
 * The best-looking choice within limits. For each technique it takes the highest step of the ladder that fits, and
 * moves along one axis at a time while that looks better. It draws nothing itself.
 */
import { keyOf, loadOf, type Choice, type Cost, type Evaluator, type Fault, type Limits, type Space } from './choice.ts'

export interface Trial extends Choice {
  cost: Cost
  looks: number
}

/** All that it holds was counted and scored. */
export interface Found {
  best: Trial | null
  /** Where nothing fits, what is least over. */
  nearest: Trial | null
  /** Cheapest first, each better-looking than the last. It holds `best`, and goes on past the time limit. */
  frontier: Trial[]
  /** The best of each technique that is not on the frontier. */
  others: Trial[]
  /** The techniques that have a fault at every setting tried. */
  faults: { technique: string; reason: string }[]
}

export interface SearchOptions {
  /** Try every choice, assuming nothing. */
  exhaustive?: boolean
  onProgress?: (fraction: number) => void
}

/** Looks that are this close cannot be told apart. */
export const TIE = 0.005
/** A derived cost is trusted to within this factor. Nearer to a limit than that, the frame is counted. */
const DOUBT = 1.25
/** No texture format halves a shadow's time. */
const MOST_FORMAT_GAIN = 2
const MOST_FRONTIER_POINTS = 6
const NO_SHADOW = 'Its shadow is no nearer to the reference than none at all.'

/** An index into each of a space's axes. */
type Place = number[]

interface Entry {
  choice: Choice
  /** Its index among the space's formats. */
  format: number
  cost: Cost | Fault
  looks?: number
}

type Sound = Entry & { cost: Cost }

/** The best that one place offers. Where nothing there fits, merit is below zero by the least load. */
interface Foothold {
  place: Place
  step: number
  merit: number
}

function isSound(entry: Entry): entry is Sound {
  return !('fault' in entry.cost) && entry.looks !== 0
}

function byCost(a: Sound, b: Sound): number {
  return a.cost.extraMs.high - b.cost.extraMs.high || a.cost.extraBytes - b.cost.extraBytes
}

function trialOf({ choice, cost, looks }: Sound): Trial {
  return { ...choice, cost, looks: looks! }
}

/** The other values of an axis. A graded one is walked down and up, each way until it gets worse. */
function walksFrom({ axes, graded }: Space, axis: number, from: number): { values: number[]; graded: boolean }[] {
  const patches = axes[axis]
  const path = graded?.find((each) => each in patches[0])
  const indices = [...patches.keys()]
  if (path === undefined) return [{ values: indices, graded: false }]
  indices.sort((a, b) => Number(patches[a][path]) - Number(patches[b][path]))
  const at = indices.indexOf(from)
  return [indices.slice(at + 1), indices.slice(0, at).reverse()].map((values) => ({ values, graded: true }))
}

class Search {
  private readonly entries = new Map<string, Entry>()

  constructor(
    private readonly evaluator: Evaluator,
    private readonly limits: Limits,
  ) {}

  private load({ cost }: Entry): number {
    return 'fault' in cost ? Infinity : loadOf(cost, this.limits)
  }

  private mayFit(entry: Entry): boolean {
    return isSound(entry) && this.load(entry) <= (entry.cost.counted ? 1 : DOUBT)
  }

  private choiceAt({ technique, axes, ladder, formats }: Space, place: Place, step: number, format = 0): Choice {
    const patches = [formats[format], ...axes.map((axis, i) => axis[place[i]]), ladder[step]]
    return { technique, patch: Object.assign({}, ...patches) as Choice['patch'] }
  }

  /** In the first format that may fit, or else in the artist's own. */
  private async entryAt(space: Space, place: Place, step: number, how: 'estimate' | 'count'): Promise<Entry> {
    const inFormat = async (format: number): Promise<Entry> => {
      const choice = this.choiceAt(space, place, step, format)
      const key = keyOf(choice)
      if (!this.entries.has(key)) this.entries.set(key, { choice, format, cost: await this.evaluator[how](choice) })
      return this.entries.get(key)!
    }
    const own = await inFormat(0)
    if (!isSound(own) || this.mayFit(own)) return own
    if (how === 'estimate' && own.cost.extraMs.high > MOST_FORMAT_GAIN * this.limits.ms) return own
    for (let format = 1; format < space.formats.length; format++) {
      const entry = await inFormat(format)
      if (this.mayFit(entry)) return entry
    }
    return own
  }

  private async score(entry: Entry): Promise<number> {
    return (entry.looks ??= await this.evaluator.looks(entry.choice))
  }

  private async count(entry: Entry): Promise<void> {
    if (isSound(entry) && !entry.cost.counted) (entry as Entry).cost = await this.evaluator.count(entry.choice)
  }

  /** A doubtful cost is counted only if its picture beats `toBeat`. */
  private async foothold(space: Space, place: Place, from: number, toBeat: number): Promise<Foothold> {
    const at = (step: number): Promise<Entry> => this.entryAt(space, place, step, 'estimate')
    let step = from
    // A fault at one step says nothing of the next: a mask may be too coarse, or a map too large for the phone.
    for (; step < space.ladder.length - 1; step++) {
      const entry = await at(step)
      if (isSound(entry) && !this.mayFit(entry)) break
    }
    let least = { step: 0, load: Infinity }
    while (step >= 0) {
      const entry = await at(step)
      if (this.mayFit(entry)) {
        const merit = await this.score(entry)
        if (merit > toBeat && this.load(entry) > 1 / DOUBT) await this.count(entry)
        if (this.mayFit(entry)) return { place, step, merit }
      } else {
        if (isSound(entry) && this.load(entry) < least.load) least = { step, load: this.load(entry) }
        step--
      }
    }
    return { place, step: least.step, merit: -least.load }
  }

  async climb(space: Space, onMove: () => void): Promise<void> {
    const { axes, ladder } = space
    let best = await this.foothold(space, Array<number>(axes.length).fill(0), 0, -Infinity)
    // Round and round the axes, until all have been tried since the last clear gain.
    for (let axis = 0, tried = 0; tried < axes.length; axis = (axis + 1) % axes.length) {
      const before = best.merit
      for (const { values, graded } of walksFrom(space, axis, best.place[axis])) {
        for (const value of values) {
          const place = best.place.map((index, i) => (i === axis ? value : index))
          const rival = await this.foothold(space, place, best.step, best.merit)
          onMove()
          if (graded && rival.merit < best.merit && rival.merit > -Infinity) break
          if (rival.merit > best.merit) best = rival
        }
      }
      tried = best.merit > before + TIE ? 1 : tried + 1
    }
    // Downward for a tie that is cheaper, and one step to each side for the frontier.
    const scoreAt = async (step: number): Promise<number> => {
      const entry = await this.entryAt(space, best.place, step, 'estimate')
      return isSound(entry) ? this.score(entry) : 0
    }
    for (let step = best.step; step >= 0; step--) if ((await scoreAt(step)) < best.merit - TIE) break
    if (best.merit > 0 && best.step < ladder.length - 1) await scoreAt(best.step + 1)
  }

  /** Skips a count only where the picture has already lost to one that fits. */
  async tryAll(space: Space, onMove: () => void): Promise<void> {
    const places = space.axes.reduce<Place[]>(
      (some, axis) => some.flatMap((place) => axis.map((_, index) => [...place, index])),
      [[]],
    )
    for (const place of places) {
      for (const step of space.ladder.keys()) {
        const choice = this.choiceAt(space, place, step)
        const top = Math.max(0, ...this.fitting().map(({ looks }) => looks!))
        const looks = await this.evaluator.looks(choice)
        if (looks >= top - TIE) await this.score(await this.entryAt(space, place, step, 'count'))
      }
      onMove()
    }
  }

  private scored(): Sound[] {
    return [...this.entries.values()].filter((entry): entry is Sound => isSound(entry) && entry.looks !== undefined)
  }

  private fitting(): Sound[] {
    return this.scored().filter((entry) => this.mayFit(entry))
  }

  /** Of the best-looking, the least compressed and then the cheapest. Where none may fit, the least over. */
  private pick(technique?: string): Sound | undefined {
    const own = ({ choice }: Entry): boolean => technique === undefined || choice.technique === technique
    const fitting = this.fitting().filter(own)
    if (fitting.length === 0)
      return this.scored()
        .filter(own)
        .sort((a, b) => this.load(a) - this.load(b))[0]
    const top = Math.max(...fitting.map(({ looks }) => looks!))
    return fitting.filter(({ looks }) => looks! >= top - TIE).sort((a, b) => a.format - b.format || byCost(a, b))[0]
  }

  /** False if counting shows that the leader does not fit after all, so that the search must go on. */
  async confirm(): Promise<boolean> {
    for (let leader = this.pick(); leader && !leader.cost.counted; leader = this.pick()) {
      const hoped = this.mayFit(leader)
      await this.count(leader)
      if (hoped && !this.mayFit(leader)) return false
    }
    return true
  }

  /** What is dearer than the leader is on it only if it looks clearly better, and so does not fit. */
  private frontierOf(entries: Sound[], leader: Sound): Sound[] {
    const held = entries.filter((entry) => entry === leader || entry.cost.extraBytes <= this.limits.bytes)
    const frontier: Sound[] = []
    for (const entry of held.sort((a, b) => byCost(a, b) || b.looks! - a.looks!)) {
      const last = frontier.at(-1)
      const outshines = entry !== leader && !frontier.includes(leader) && entry.looks! >= leader.looks!
      if (entry === leader || (!outshines && (!last || entry.looks! > last.looks! + TIE))) frontier.push(entry)
    }
    return frontier
  }

  /** Counts what will be shown. */
  async countShown(techniques: string[]): Promise<void> {
    const leader = this.pick()
    if (!leader) return
    const frontier = this.frontierOf(this.scored(), leader)
    const from = (entry: Sound): number => Math.abs(frontier.indexOf(entry) - frontier.indexOf(leader))
    const near = [...frontier].sort((a, b) => from(a) - from(b)).slice(0, MOST_FRONTIER_POINTS)
    for (const entry of [...near, ...techniques.flatMap((id) => this.pick(id) ?? [])]) await this.count(entry)
  }

  found(techniques: string[]): Found {
    const faults = techniques
      .filter((technique) => !this.pick(technique))
      .map((technique) => {
        const { cost } = [...this.entries.values()].find(({ choice }) => choice.technique === technique) ?? {}
        return { technique, reason: cost && 'fault' in cost ? cost.fault : NO_SHADOW }
      })
    const leader = this.pick()
    if (!leader) return { best: null, nearest: null, frontier: [], others: [], faults }
    const counted = this.scored().filter(({ cost }) => cost.counted)
    const frontier = this.frontierOf(counted, leader)
    const others = techniques
      .filter((id) => !frontier.some(({ choice }) => choice.technique === id))
      .flatMap((id) => this.pick(id) ?? [])
      .filter(({ cost }) => cost.counted)
    const fits = this.load(leader) <= 1
    return {
      best: fits ? trialOf(leader) : null,
      nearest: fits ? null : trialOf(leader),
      frontier: frontier.map(trialOf),
      others: others.map(trialOf),
      faults,
    }
  }
}

export async function search(
  spaces: Space[],
  evaluator: Evaluator,
  limits: Limits,
  { exhaustive = false, onProgress }: SearchOptions = {},
): Promise<Found> {
  const state = new Search(evaluator, limits)
  const techniques = [...new Set(spaces.map(({ technique }) => technique))]
  const movesIn = ({ axes }: Space): number =>
    exhaustive ? axes.reduce((count, axis) => count * axis.length, 1) : 1 + 1.5 * axes.flat().length
  const allMoves = spaces.reduce((sum, space) => sum + movesIn(space), MOST_FRONTIER_POINTS)
  let moves = 0
  const onMove = (): void => onProgress?.(Math.min(++moves, allMoves - MOST_FRONTIER_POINTS) / allMoves)
  for (let confirmed = false; !confirmed;) {
    for (const space of spaces) await state[exhaustive ? 'tryAll' : 'climb'](space, onMove)
    if (!(await state.confirm())) continue
    await state.countShown(techniques)
    confirmed = await state.confirm()
  }
  return state.found(techniques)
}
