/** The same sprites in PixiJS, with pixi-filters' DropShadow as its documentation sets it up. */
import { DropShadowFilter } from 'pixi-filters'
import { BufferImageSource, Container, Rectangle, Sprite, Texture, WebGLRenderer } from 'pixi.js'
import type { SpriteScene } from '../../core/scene/sprite-scene.ts'
import { theirs, type Contender } from './contender.ts'

export async function pixiContenders({
  atlas,
  sprites,
  scale,
  shadow,
  view,
}: SpriteScene): Promise<Record<string, Contender>> {
  if (atlas.frames.some(({ rotation }) => rotation !== 'none'))
    throw new Error(`${atlas.name} has rotated frames, which this benchmark does not hand to PixiJS`)
  const renderer = new WebGLRenderer()
  await renderer.init({ width: view.screen[0], height: view.screen[1], background: view.background, antialias: false })
  const sources = atlas.pages.map(
    ({ image: { width, height, data } }) =>
      new BufferImageSource({
        resource: data,
        width,
        height,
        format: 'rgba8unorm',
        alphaMode: 'premultiply-alpha-on-upload',
      }),
  )
  const textures = atlas.frames.map(
    ({ page, rect: { x, y, width, height }, sourceSize, trim }) =>
      new Texture({
        source: sources[page],
        frame: new Rectangle(x, y, width, height),
        orig: new Rectangle(0, 0, sourceSize.width, sourceSize.height),
        trim: new Rectangle(trim.x, trim.y, width, height),
      }),
  )
  const [x, y] = shadow.offsetPx
  const filter = new DropShadowFilter({
    offset: { x, y },
    blur: shadow.radiusPx / 2,
    color: shadow.color,
    alpha: shadow.opacity,
  })

  const contender = (filtered: 'nothing' | 'container' | 'sprite'): Contender => {
    const layer = new Container({ filters: filtered === 'container' ? [filter] : undefined })
    for (const { frame, centerPx } of sprites) {
      const filters = filtered === 'sprite' ? [filter] : undefined
      layer.addChild(
        new Sprite({ texture: textures[frame], anchor: 0.5, scale, x: centerPx[0], y: centerPx[1], filters }),
      )
    }
    const stage = new Container({ children: [layer] })
    return theirs(renderer.gl, () => renderer.render(stage))
  }
  return {
    'pixi-none': contender('nothing'),
    'pixi-container': contender('container'),
    'pixi-per-sprite': contender('sprite'),
  }
}
