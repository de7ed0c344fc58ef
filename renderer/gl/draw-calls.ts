/** Runs `issue` with GL's draw calls caught in place of being made, and gives the vertices of each. */
export function caughtDrawCalls(gl: WebGLRenderingContext, issue: () => void): number[] {
  const vertexCounts: number[] = []
  const instancing: Partial<ANGLE_instanced_arrays> = gl.getExtension('ANGLE_instanced_arrays') ?? {}
  gl.drawElements = (_mode, count) => void vertexCounts.push(count)
  instancing.drawElementsInstancedANGLE = (_mode, count, _type, _offset, copies) =>
    void vertexCounts.push(count * copies)
  try {
    issue()
  } finally {
    // The real ones are on the prototypes.
    Reflect.deleteProperty(gl, 'drawElements')
    Reflect.deleteProperty(instancing, 'drawElementsInstancedANGLE')
  }
  return vertexCounts
}
