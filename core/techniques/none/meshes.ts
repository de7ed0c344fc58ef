/** No shadows: the baseline that every other technique's cost is an extra over. */
import { drawScene } from '../../forward/draw-scene.ts'
import { group } from '../../params/declare.ts'
import type { MeshScene } from '../../scene/mesh-scene.ts'
import { technique } from '../shared/technique.ts'

export const none = technique({
  id: 'none',
  title: 'No shadows',
  summary: 'The scene by itself. Every other cost is shown as the extra over this.',
  params: group({}),
  plan: (scene: MeshScene) => [drawScene(scene)],
})
