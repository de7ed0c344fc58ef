/** Shadowbench beside PixiJS, three.js and Spector.js. `folder` holds the bundled page, and the built-in art. */
import { join } from 'node:path'
import { geometricMean } from 'simple-statistics'
import { setParams } from '../../core/preset/params.ts'
import { runTask } from '../../main/cli/task.ts'
import { writeOutput } from '../../main/disk/write.ts'
import { browserHost } from '../../main/hosts/browser.ts'
import { openProject } from '../../main/import/project.ts'
import type { PeerTimes } from './page.ts'

export interface PeerReport {
  /** The other library's time divided by Shadowbench's. */
  ratios: Record<string, number>
  runs: Record<string, PeerTimes>
}

/** PixiJS filters bilinearly, so we do too. */
const SPRITES = { count: 1000, 'atlas.filter': 'bilinear' }

export async function benchPeers(folder: string, atlases: string[], pictureFolder: string): Promise<PeerReport> {
  const runs: PeerReport['runs'] = {}
  const run = async (input: string, techniques: string[], patch = {}): Promise<PeerTimes> => {
    const opened = await openProject({ inputs: [input], folder: process.cwd(), appFolder: folder })
    const project = { ...opened, preset: { ...setParams(opened.preset, patch), techniques } }
    const { result, pictures } = await runTask(
      browserHost(folder),
      Promise.resolve({ kind: 'compare', project, timing: true, pictures: true, looks: false } as const),
    )
    const name = project.art?.name ?? input
    for (const [contender, png] of pictures) writeOutput(join(pictureFolder, name, `${contender}.png`), png)
    return (runs[name] = result as unknown as PeerTimes)
  }

  const sprites: PeerTimes[] = []
  for (const atlas of atlases) sprites.push(await run(atlas, ['none', 'one-pass', 'one-pass-tight'], SPRITES))
  const { frames: garden, capture } = await run('garden', ['none', 'baked', 'real-time'], { bounce: 0 })
  const againstPixi = (name: string): number =>
    geometricMean(sprites.map(({ frames }) => frames[name].gpuMs.value / frames['one-pass'].gpuMs.high))
  // Our extra time counts as at least 1 µs, about the timer's resolution, so that the ratio stays finite.
  const againstThree = (name: string): number =>
    garden['three-shadows'].extraGpuMs.value / Math.max(0.001, garden[name].extraGpuMs.high)
  return {
    ratios: {
      spritesVsPixiContainer: againstPixi('pixi-container'),
      spritesVsPixiPerSprite: againstPixi('pixi-per-sprite'),
      realTimeVsThree: againstThree('real-time'),
      bakedVsThree: againstThree('baked'),
      captureVsSpector: capture!.spector / capture!.ours,
    },
    runs,
  }
}

export function peerReportText({ ratios, runs }: PeerReport): string {
  const lines = Object.entries(runs).flatMap(([name, { host, frames, capture }]) => [
    `${name}, on ${host.renderer}`,
    ...Object.entries(frames).map(
      ([id, { gpuMs, extraGpuMs }]) =>
        `  ${id.padEnd(18)}${gpuMs.value.toFixed(3).padStart(9)} ms, +${extraGpuMs.value.toFixed(3)}`,
    ),
    ...(capture
      ? [`  counting 2,000 draws ${capture.ours.toFixed(0)} ms, Spector's capture ${capture.spector.toFixed(0)} ms`]
      : []),
  ])
  return [...lines, '', ...Object.entries(ratios).map(([name, ratio]) => `${name.padEnd(24)}${ratio.toFixed(1)}`)].join(
    '\n',
  )
}
