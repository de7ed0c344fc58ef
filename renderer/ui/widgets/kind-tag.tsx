import type { VNode } from 'preact'
import type { FigureKind } from '../../../core/features/charts/figures.ts'

const MEANINGS: Record<FigureKind, string> = {
  measured: 'Timed on the device that is named here.',
  counted: 'Exact: taken from the calls made and the pixels drawn.',
  estimated: 'Worked out from the counts. No phone was measured.',
}

export function KindTag({ kind }: { kind: FigureKind }): VNode {
  return (
    <span class={`tag ${kind}`} title={MEANINGS[kind]}>
      {kind}
    </span>
  )
}
