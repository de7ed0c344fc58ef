import { expect, test } from 'vitest'
import { pack } from '../../../core/base/packed-buffers.ts'
import { sharedProject } from '../../../core/features/phone/share.ts'
import { plannerOf, type Project } from '../../../core/run/frame-planner.ts'
import { projectOf, tightAtlas } from '../../support/sprites.ts'

const atlas = tightAtlas()
const art = {
  ...atlas,
  name: 'secret',
  pages: atlas.pages.map((page) => ({ ...page, name: 'secret.png' })),
  frames: atlas.frames.map((frame, index) => ({ ...frame, name: `secret/${9 - index}.png` })),
  animations: { secret: ['secret/9.png'] },
  sources: [{ name: 'secret.json', format: 'texture-packer', text: '/home/secret' }],
}

function secretProject(patch: Record<string, unknown>): Project {
  const { preset } = projectOf(art, patch)
  const files = [{ path: '../secret.json', sha256: 'secret' }]
  const findings = [{ code: 'note', severity: 'info', subject: 'secret.png', message: '' } as const]
  return { art, findings, preset: { ...preset, inputs: files, dependencies: files } }
}

test.each([{ count: 12 }, { count: 3, sprite: 'secret/8.png' }])(
  'a phone draws the same, and learns no name: %j',
  (patch) => {
    const project = secretProject(patch)
    const shared = sharedProject(project)
    expect(pack(shared).text).not.toContain('secret')
    const meshesOf = (each: Project) =>
      plannerOf(each)
        .plan('one-pass')[0]
        .draws.map(({ mesh }) => mesh)
    expect(meshesOf(shared)).toEqual(meshesOf(project))
  },
)
