/** Intercepts some of the GL calls that regl makes. */

/** Replaces an object's methods with `stubs` while `work` runs. */
function whileReplaced<Value>(object: object, stubs: object, work: () => Value): Value {
  const own = Object.keys(stubs).map((name) => [name, Object.getOwnPropertyDescriptor(object, name)] as const)
  Object.assign(object, stubs)
  try {
    return work()
  } finally {
    for (const [name, descriptor] of own) {
      if (descriptor) Object.defineProperty(object, name, descriptor)
      else Reflect.deleteProperty(object, name)
    }
  }
}

/** Returns the vertex count of each draw call that `issue` makes. None of them reaches the GPU. */
export function caughtDrawCalls(gl: WebGLRenderingContext, issue: () => void): number[] {
  const vertexCounts: number[] = []
  const note = (_mode: number, count: number, _type: number, _offset: number, copies = 1): number =>
    vertexCounts.push(count * copies)
  whileReplaced(gl.getExtension('ANGLE_instanced_arrays') ?? {}, { drawElementsInstancedANGLE: note }, () =>
    whileReplaced(gl, { drawElements: note }, issue),
  )
  return vertexCounts
}

/**
 * Skips regl's `checkFramebufferStatus` on a new framebuffer, which waits for the GPU. An incomplete one still gives a
 * GL error when it is drawn to.
 */
export function withoutStatusCheck<Value>(gl: WebGLRenderingContext, makeFramebuffer: () => Value): Value {
  return whileReplaced(gl, { checkFramebufferStatus: () => gl.FRAMEBUFFER_COMPLETE }, makeFramebuffer)
}

/**
 * regl cannot be given a linked program, so its compile and link calls are stubbed to return `linked` while it makes a
 * command.
 */
export function withProgram<Value>(gl: WebGLRenderingContext, linked: WebGLProgram, makeCommand: () => Value): Value {
  const skipped = ['createShader', 'shaderSource', 'compileShader', 'attachShader', 'linkProgram']
  const stubs = Object.fromEntries(skipped.map((name) => [name, () => null]))
  return whileReplaced(gl, { ...stubs, createProgram: () => linked, getShaderParameter: () => true }, makeCommand)
}
