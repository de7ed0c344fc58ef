/** Counts the components of a scene that are not drawn, and its scripts. */
import type { NotDrawn, NotDrawnKind } from '../not-drawn.ts'
import type { GameObject } from './tree.ts'

const KINDS = new Map<string, NotDrawnKind>([
  ['Terrain', 'terrain'],
  ...['ParticleSystemRenderer', 'TrailRenderer', 'LineRenderer', 'VisualEffect'].map(
    (type) => [type, 'particles'] as const,
  ),
  ...['SpriteRenderer', 'TilemapRenderer', 'SpriteShapeRenderer', 'BillboardRenderer', 'TextMesh', 'Projector'].map(
    (type) => [type, 'billboard'] as const,
  ),
])
/** Fields of the scripts that URP adds to a light and to a camera. */
export const URP_FIELDS = ['m_UsePipelineSettings', 'm_RendererIndex']
/** Fields that give away Unity's own scripts which only hold settings: URP's, volumes, input and ProBuilder's. */
const SETTINGS_FIELDS = [
  ...URP_FIELDS,
  'sharedProfile',
  'm_FirstSelected',
  'm_SubmitButton',
  'm_SubmitAction',
  'm_Faces',
]

export function countLeftOut(objects: GameObject[], notDrawn: NotDrawn): void {
  const scripts = new Set<string>()
  for (const { name, components } of objects) {
    const isInterface = components.some(({ type }) => type === 'RectTransform')
    for (const component of components) {
      const kind = KINDS.get(component.type)
      if (kind && component.flag('m_Enabled', true)) notDrawn.add(kind, name)
      if (component.type !== 'MonoBehaviour' || isInterface || !component.flag('m_Enabled', true)) continue
      const script = component.asset('m_Script')
      const id = `${script?.guid} ${script?.fileId}`
      if (scripts.has(id)) continue
      scripts.add(id)
      // A script is named by its object, since finding its file would mean opening every script's `.meta` file.
      if (!SETTINGS_FIELDS.some((field) => component.value(field).exists)) notDrawn.add('script', `on ${name}`)
    }
  }
}
