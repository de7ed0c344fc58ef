/** Seeded scenes for checking predictions: any art, model, screen, count and softness. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom } from '../../core/base/random.ts'

export interface ValidationScene {
  input: string
  params: Record<string, unknown>
}

type Choices = Record<string, unknown[]>

const SCREENS = [
  [960, 540],
  [1280, 720],
  [1920, 1080],
  [2400, 1080],
]
const VIEW: Choices = { screen: SCREENS, colorSpace: ['gamma', 'gamma', 'linear'] }
const SPRITES: Choices = {
  ...VIEW,
  count: [50, 200, 600, 1500],
  'scatter.size': [24, 48, 96, 160],
  'scatter.overlap': [0, 0, 0.6],
  'shadow.softness': [0, 1, 3, 6, 14],
  'motion.turn': [0, 0, 45],
  'atlas.filter': ['trilinear', 'bilinear'],
  'texture.mipmaps': [true, true, true, false],
}
const MAPS: Choices = { ...VIEW, 'quality.taps': [1, 4, 9, 16], 'quality.mapSize': [512, 1024, 2048] }
const GARDEN: Choices = { ...MAPS, tiles: [19, 61, 127, 400], growth: [0.4, 1], draws: ['per-tile', 'per-plant'] }
const MODELS: Choices = {
  ...MAPS,
  'quality.engine': ['unity-urp', 'unity-builtin', 'godot4'],
  'quality.cascades': [1, 2, 4],
  'quality.pixelLights': [1, 4],
}

/** A corpus is a folder whose manifest.json lists `{path, kind}`. Without one, only the built-in scenes are used. */
export function validationScenes(seed: number, corpus: string | undefined): ValidationScene[] {
  const random = seededRandom(seed)
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)]
  const manifest = corpus
    ? (JSON.parse(readFileSync(join(corpus, 'manifest.json'), 'utf8')) as { path: string; kind: string }[])
    : []
  const inputsOf = (kind: string, builtIn: string): string[] => [
    builtIn,
    ...manifest.filter((entry) => entry.kind === kind).map(({ path }) => join(corpus!, path)),
  ]
  const scenes = (count: number, inputs: string[], choices: Choices): ValidationScene[] =>
    Array.from({ length: count }, () => ({
      input: pick(inputs),
      params: Object.fromEntries(Object.entries(choices).map(([path, values]) => [path, pick(values)])),
    }))
  return [
    ...scenes(16, inputsOf('atlas', 'sprites'), SPRITES),
    ...scenes(5, ['garden'], GARDEN),
    ...scenes(3, ['lights'], MODELS),
    ...scenes(10, inputsOf('model', 'lights'), MODELS),
  ]
}
