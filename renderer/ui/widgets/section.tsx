import type { ComponentChildren, VNode } from 'preact'
import { Icon } from './icon.tsx'

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="section" open>
      <summary>
        <h2>{title}</h2>
        <Icon name="down" />
      </summary>
      {children}
    </details>
  )
}
