import type { VNode } from 'preact'
import { useState } from 'preact/hooks'

interface WipeImage {
  src?: string
  alt: string
}

export function Wipe({ left, right }: { left: WipeImage; right: WipeImage }): VNode {
  const [percent, setPercent] = useState(50)
  return (
    <div class="wipe-pictures" style={{ '--at': `${percent}%` }}>
      <img src={left.src} alt={left.alt} />
      <img src={right.src} alt={right.alt} />
      <input
        type="range"
        aria-label="Wipe between the two pictures"
        step={0.5}
        value={percent}
        onInput={({ currentTarget }) => setPercent(currentTarget.valueAsNumber)}
      />
    </div>
  )
}
