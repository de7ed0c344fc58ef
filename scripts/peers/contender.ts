/** A renderer in the benchmark, either Shadowbench or another library. */
import { blankImage, type Image } from '../../core/base/image.ts'
import { pictureOf, type Pass } from '../../core/frame/pass.ts'
import type { Executor } from '../../renderer/gl/executor.ts'
import { nextTask, timeOnGpu } from '../../renderer/gl/queries.ts'

export interface Contender {
  /** Draws one frame under a timer query. Null if the GPU's clock was disturbed. */
  gpuMs(): Promise<number | null>
  picture(): Image
}

export function ours(executor: Executor, passes: Pass[]): Contender {
  executor.hold(passes)
  executor.draw(passes)
  return {
    gpuMs: async () => (await timeOnGpu(executor.gl, [() => executor.draw(passes)]))?.[0] ?? null,
    picture() {
      executor.draw(passes)
      return executor.readImage(pictureOf(passes))
    },
  }
}

/** For a peer, which draws on its own WebGL 2 canvas. */
export function theirs(gl: WebGL2RenderingContext, draw: () => void): Contender {
  const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2') as {
    TIME_ELAPSED_EXT: number
    GPU_DISJOINT_EXT: number
  }
  draw()
  return {
    async gpuMs() {
      const query = gl.createQuery()
      gl.beginQuery(timer.TIME_ELAPSED_EXT, query)
      draw()
      gl.endQuery(timer.TIME_ELAPSED_EXT)
      gl.flush()
      while (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) await nextTask()
      const ms = (gl.getQueryParameter(query, gl.QUERY_RESULT) as number) / 1e6
      gl.deleteQuery(query)
      return gl.getParameter(timer.GPU_DISJOINT_EXT) ? null : ms
    },
    picture() {
      draw()
      const [image, upsideDown] = [0, 1].map(() =>
        blankImage({ width: gl.drawingBufferWidth, height: gl.drawingBufferHeight }),
      )
      const { width, height } = image
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown.data)
      for (let y = 0; y < height; y++) {
        image.data.set(upsideDown.data.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4)
      }
      return image
    },
  }
}
