/** No shadows: the baseline that every other technique's cost is an extra over. */
import { group } from '../../preset/declare.ts'
import { screenPass } from '../../render/frame.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import { technique } from '../technique.ts'
import { drawOf, unshadowedMaterials } from './surface.ts'

export const none = technique({
  id: 'none',
  title: 'No shadows',
  summary: 'The scene by itself. Every other cost is shown as the extra over this.',
  params: group({}),
  plan(scene: MeshScene) {
    const materialOf = unshadowedMaterials(scene)
    const draws = scene.objects.map((object) => drawOf(object, materialOf(object.surface)))
    return [screenPass(scene.view, draws)]
  },
})
