/** One page of an atlas, with the doctor's marks on it. */
import type { VNode } from 'preact'
import { boxOf, grown, overlapOf, rectOf, snapped, union } from '../../../core/base/box.ts'
import type { Image, Rect } from '../../../core/base/image.ts'
import type { FrameReport } from '../../../core/features/doctor/sprite-padding.ts'
import { Texels } from '../widgets/texels.tsx'

interface AtlasPageProps {
  image: Image
  /** The reports of the frames on this page. */
  reports: FrameReport[]
  /** The frame to zoom in on. Only its marks are drawn. */
  chosen?: FrameReport
  onChoose: (name: string | null) => void
}

/** The margin around the view, as a share of its longer side. */
const BORDER_SHARE = { page: 0.03, frame: 0.2 }

const MAX_SIDE = 2048

/** With more frames marked than this, the outlines of the room they need would overlap unreadably. */
const MAX_OUTLINES = 6

function pathOf(rects: Rect[]): string {
  return rects.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join('')
}

export function AtlasPage({ image, reports, chosen, onChoose }: AtlasPageProps): VNode {
  const page = { x: 0, y: 0, width: image.width, height: image.height }
  const marked = chosen ? [chosen] : reports.filter(({ shortfall }) => shortfall > 0)
  const clipped = marked.flatMap((report) => report.clipped.map(({ rect }) => rect))
  const needed = marked.map((report) =>
    rectOf([report.read, ...report.clipped.map(({ rect }) => rect)].map(boxOf).reduce(union)),
  )
  const { x, y, width, height } = chosen ? needed[0] : rectOf([page, ...needed].map(boxOf).reduce(union))
  const border = Math.max(width, height) * BORDER_SHARE[chosen ? 'frame' : 'page']
  // The pane may have any aspect ratio, so a close-up includes a wide area around the frame.
  const near = snapped(grown(boxOf({ x, y, width, height }), 2 * Math.max(width, height)), 1)
  const shown = rectOf(overlapOf(boxOf(page), near)!)
  const choose = (event: MouseEvent): void => {
    const pageFromWindow = (event.currentTarget as SVGSVGElement).getScreenCTM()!.inverse()
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(pageFromWindow)
    const under = reports.find(({ rect }) => {
      const { left, top, right, bottom } = boxOf(rect)
      return point.x >= left && point.x < right && point.y >= top && point.y < bottom
    })
    onChoose(under && under !== chosen ? under.name : null)
  }
  return (
    <svg
      class={chosen ? 'atlas-page close' : 'atlas-page'}
      role="img"
      aria-label={chosen ? `The frame ${chosen.name}` : 'The atlas page'}
      viewBox={`${x - border} ${y - border} ${width + 2 * border} ${height + 2 * border}`}
      onClick={choose}
    >
      <rect class="paper" {...page} />
      <foreignObject {...shown}>
        <Texels image={image} part={shown} maxSide={MAX_SIDE} />
      </foreignObject>
      <path class="frames" d={pathOf(reports.map(({ rect }) => rect))} />
      <path class="clipped" d={pathOf(clipped)} />
      <path class="bleeds" d={pathOf(marked.flatMap(({ bleeds }) => bleeds.map(({ rect }) => rect)))} />
      {marked.length <= MAX_OUTLINES && <path class="needed" d={pathOf(needed)} />}
      <path class="marked" d={pathOf(marked.map(({ rect }) => rect))} />
    </svg>
  )
}
