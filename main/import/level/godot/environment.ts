/** A level's ambient light and background, each as one colour. */
import { hexOf, type Rgb } from '../../../../core/base/color.ts'
import type { Patch } from '../../../../core/base/finding.ts'
import { clamped } from '../../../../core/base/numbers.ts'
import { colorIn, numberIn, textIn } from '../../../../core/formats/levels/godot/properties.ts'
import { ExternalResource, type Resource, type Variant } from '../../../../core/formats/levels/godot/variant.ts'
import type { Loader } from './loader.ts'

const BACKGROUND = { clearColor: 0, color: 1, sky: 2 }
const AMBIENT = { background: 0, disabled: 1, color: 2, sky: 3 }
const BLACK: Rgb = [0, 0, 0]
/** Stands for a sky that is a picture or a shader. In linear light. */
const DAYLIGHT: Rgb = [0.35, 0.42, 0.55]

function scaled(color: Rgb, factor: number): Rgb {
  return color.map((value) => Math.max(0, value * factor)) as Rgb
}

function mixed(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((value, k) => value + (to[k] - value) * share) as Rgb
}

/** The light that falls from a sky onto the ground. */
function skyColor(material: Resource | undefined): Rgb {
  if (material?.type !== 'ProceduralSkyMaterial') return DAYLIGHT
  const top = colorIn(material.properties, 'sky_top_color', [0.385, 0.454, 0.55])
  const horizon = colorIn(material.properties, 'sky_horizon_color', [0.6463, 0.6558, 0.6708])
  const energy =
    numberIn(material.properties, 'sky_energy_multiplier', 1) * numberIn(material.properties, 'energy_multiplier', 1)
  return scaled(mixed(top, horizon, 0.25), energy)
}

/** `stated` is the camera's environment, or the scene's. Without one, the project's default applies. */
export async function environmentParams(stated: Variant | undefined, loader: Loader): Promise<Patch> {
  const { load } = loader
  const rendering = await loader.projectSettings('rendering')
  const path = textIn(rendering, 'environment/defaults/default_environment')
  const usual = path ? new ExternalResource('Environment', path, path) : undefined
  const environment = (await load(stated ?? usual))?.properties ?? new Map<Variant, Variant>()

  const mode = numberIn(environment, 'background_mode', BACKGROUND.clearColor)
  const source = numberIn(environment, 'ambient_light_source', AMBIENT.background)
  const energy = numberIn(environment, 'background_energy_multiplier', 1)
  const usesSky = mode === BACKGROUND.sky || source === AMBIENT.sky
  const skyResource = usesSky ? await load(environment.get('sky')) : undefined
  const sky = scaled(skyColor(await load(skyResource?.properties.get('sky_material'))), energy)
  const flat =
    mode === BACKGROUND.color
      ? colorIn(environment, 'background_color', BLACK)
      : colorIn(rendering, 'environment/defaults/default_clear_color', [0.3, 0.3, 0.3])
  const background = mode === BACKGROUND.sky ? sky : scaled(flat, energy)

  const own = scaled(
    colorIn(environment, 'ambient_light_color', BLACK),
    numberIn(environment, 'ambient_light_energy', 1),
  )
  const fromSky = mixed(own, sky, clamped(numberIn(environment, 'ambient_light_sky_contribution', 1), 0, 1))
  const ambient = [usesSky ? fromSky : background, BLACK, own, fromSky][source] ?? BLACK
  return { ambient: hexOf(ambient, 'linear'), background: hexOf(background, 'linear') }
}
