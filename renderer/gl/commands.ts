/** Turns draws into regl commands, compiled once for each program and state. */
import type REGL from 'regl'
import { runsOf } from '../../core/base/lists.ts'
import { isSampled, type Draw, type Material, type Program } from '../../core/frame/pass.ts'
import type { Programs } from './programs.ts'
import type { Resources } from './resources.ts'

const BLENDS: Record<Material['blend'], REGL.BlendingOptions> = {
  opaque: { enable: false },
  premultiplied: { enable: true, func: { src: 'one', dst: 'one minus src alpha' } },
  straight: {
    enable: true,
    func: { srcRGB: 'src alpha', dstRGB: 'one minus src alpha', srcAlpha: 'one', dstAlpha: 'one minus src alpha' },
  },
  add: { enable: true, func: { src: 'one', dst: 'one' } },
  multiply: { enable: true, func: { src: 'dst color', dst: 'zero' } },
  min: { enable: true, equation: 'min' },
}

function stencilOf(cmp: REGL.ComparisonOperatorType, zpass: REGL.StencilOperationType): REGL.StencilOptions {
  return { enable: true, func: { cmp, ref: 1, mask: 1 }, op: { fail: 'keep', zfail: 'keep', zpass } }
}

const STENCILS: Record<NonNullable<Material['stencil']>, REGL.StencilOptions> = {
  mark: stencilOf('always', 'replace'),
  unmark: stencilOf('always', 'zero'),
  marked: stencilOf('equal', 'keep'),
  consume: stencilOf('equal', 'zero'),
}

/** regl can issue neighbouring draws of one material and mesh without setting that state again. */
function sharesState(draw: Draw, first: Draw): boolean {
  return draw.material === first.material && draw.mesh === first.mesh && !draw.instances
}

export class Commands {
  constructor(
    private readonly regl: REGL.Regl,
    private readonly resources: Resources,
    private readonly programs: Programs,
  ) {}

  /** The names in `values` that the program's source uses. Leaving out the rest lets more materials share a command. */
  private mentioned(program: Program, values: object): string[] {
    const { words } = this.programs.linked(program)
    return Object.keys(values).filter((name) => words.has(name.split('[')[0]))
  }

  /** A material's uniforms and a mesh's buffers arrive through `this`, a draw's own values through props. */
  private commandFor({ material, mesh, instances, uniforms = {} }: Draw): REGL.DrawCommand {
    const { program, blend, depth, cull, colorMask, stencil, viewport, depthOffset } = material
    const named = [material.uniforms, uniforms, mesh.attributes, instances?.attributes ?? {}]
    const [shared, own, attributes, instanced] = named.map((values) => this.mentioned(program, values))

    const key = JSON.stringify([
      blend,
      depth,
      cull,
      colorMask,
      stencil,
      !viewport,
      !depthOffset,
      shared,
      own,
      attributes,
      instances && instanced,
    ])

    const fromThis = (path: string): never => this.regl.this(path as never) as never
    const fromProps = (path: string): never => this.regl.prop(path as never) as never
    return this.programs.command(program, key, () => ({
      blend: BLENDS[blend],
      depth: { enable: depth !== undefined, mask: depth === 'write', func: 'lequal' },
      cull: { enable: cull !== undefined, face: cull ?? 'back' },
      // Render targets hold their top row first, which is upside down to GL and reverses the winding.
      frontFace: 'cw',
      colorMask: colorMask ?? [true, true, true, true],
      stencil: stencil ? STENCILS[stencil] : { enable: false },
      ...(viewport && { viewport: fromThis('viewport') }),
      ...(depthOffset && { polygonOffset: { enable: true, offset: fromThis('depthOffset') } }),
      ...(instances && { instances: fromProps('instances.count') }),
      attributes: Object.fromEntries([
        ...attributes.map((name) => [name, fromThis(`mesh.attributes.${name}`)]),
        ...instanced.map((name) => [name, fromThis(`instances.${name}`)]),
      ]),
      uniforms: Object.fromEntries([
        ...shared.map((name, i) => [name, fromThis(`uniforms[${i}]`)]),
        ...own.map((name) => [name, fromProps(`uniforms.${name}`)]),
      ]),
      elements: fromThis('mesh.elements'),
      primitive: 'triangles',
      offset: fromProps('first'),
      count: fromProps('count'),
    }))
  }

  /** Creates any missing commands for the draws, and yields after each new one. */
  *making(draws: Draw[]): Generator<void> {
    for (const draw of new Map(draws.map((each) => [each.material, each])).values()) {
      const { commands } = this.programs.linked(draw.material.program)
      const before = commands.size
      this.commandFor(draw)
      if (commands.size > before) yield
    }
  }

  /** Does all the uploading, compiling and looking up now, and returns a function that only issues the draws. */
  prepare(draws: Draw[]): () => void {
    const bound = new Map<Material, { command: REGL.DrawCommand; uniforms: unknown[] }>()
    const steps = runsOf(draws, sharesState).map((run) => {
      const [{ material, mesh, instances }] = run
      if (!bound.has(material)) {
        const values = this.mentioned(material.program, material.uniforms).map((name) => material.uniforms[name])
        const uniforms = values.map((value) => (isSampled(value) ? this.resources.texture(value) : value))
        bound.set(material, { command: this.commandFor(run[0]), uniforms })
      }
      const { command, uniforms } = bound.get(material)!
      const { viewport, depthOffset } = material
      const buffers = { mesh: this.resources.mesh(mesh), instances: instances && this.resources.instances(instances) }
      return { command, self: { uniforms, ...buffers, viewport, depthOffset }, run }
    })
    return () => {
      for (const { command, self, run } of steps) (command as (props: Draw[]) => void).call(self, run)
    }
  }
}
