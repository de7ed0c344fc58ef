/** Catches some of the GL calls that regl makes. */

/** `standIns` take the place of an object's methods while `work` runs. */
function whileReplaced<Value>(object: object, standIns: object, work: () => Value): Value {
  const own = Object.keys(standIns).map((name) => [name, Object.getOwnPropertyDescriptor(object, name)] as const)
  Object.assign(object, standIns)
  try {
    return work()
  } finally {
    for (const [name, descriptor] of own) {
      if (descriptor) Object.defineProperty(object, name, descriptor)
      else Reflect.deleteProperty(object, name)
    }
  }
}

/** Gives the vertices of each draw call that `issue` makes. None of them reaches the GPU. */
export function caughtDrawCalls(gl: WebGLRenderingContext, issue: () => void): number[] {
  const vertexCounts: number[] = []
  const note = (_mode: number, count: number, _type: number, _offset: number, copies = 1): number =>
    vertexCounts.push(count * copies)
  whileReplaced(gl.getExtension('ANGLE_instanced_arrays') ?? {}, { drawElementsInstancedANGLE: note }, () =>
    whileReplaced(gl, { drawElements: note }, issue),
  )
  return vertexCounts
}

/** regl asks whether each new framebuffer is complete, which waits for the GPU. Drawing into one that is not is an error too. */
export function unasked<Value>(gl: WebGLRenderingContext, makeFramebuffer: () => Value): Value {
  return whileReplaced(gl, { checkFramebufferStatus: () => gl.FRAMEBUFFER_COMPLETE }, makeFramebuffer)
}

/** regl has no way to take a linked program. While it makes a command, this one passes for the one that it links. */
export function withProgram<Value>(gl: WebGLRenderingContext, linked: WebGLProgram, makeCommand: () => Value): Value {
  const skipped = ['createShader', 'shaderSource', 'compileShader', 'attachShader', 'linkProgram']
  const standIns = Object.fromEntries(skipped.map((name) => [name, () => null]))
  return whileReplaced(gl, { ...standIns, createProgram: () => linked, getShaderParameter: () => true }, makeCommand)
}
