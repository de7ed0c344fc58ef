/** regl links one program at a time and waits for each. Linking them all at once first leaves it cache hits. */
import type { Program } from '../../core/render/pass.ts'
import { nextTask } from './queries.ts'

/** Starts at once. Resolves when the browser has them in its cache. Errors are left for regl to report. */
export async function compileAhead(gl: WebGLRenderingContext, programs: Program[]): Promise<void> {
  const parallel = gl.getExtension('KHR_parallel_shader_compile')
  if (!parallel) return
  const shaders = new Map<string, WebGLShader>()
  const shaderOf = (type: number, source: string): WebGLShader => {
    if (!shaders.has(source)) {
      const shader = gl.createShader(type)!
      gl.shaderSource(shader, source)
      gl.compileShader(shader)
      shaders.set(source, shader)
    }
    return shaders.get(source)!
  }
  const linking = programs
    .map(({ vertex, fragment }) => [shaderOf(gl.VERTEX_SHADER, vertex), shaderOf(gl.FRAGMENT_SHADER, fragment)])
    .map((stages) => {
      const program = gl.createProgram()
      for (const stage of stages) gl.attachShader(program, stage)
      gl.linkProgram(program)
      return program
    })
  gl.flush()
  for (const program of linking) {
    // A lost context reports every link as complete.
    while (!gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) && !gl.isContextLost()) await nextTask()
    gl.getProgramParameter(program, gl.LINK_STATUS)
    gl.deleteProgram(program)
  }
  for (const shader of shaders.values()) gl.deleteShader(shader)
}
