import { useSignal } from '@preact/signals'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { openDropped } from '../client.ts'
import { dropAddition } from './state/additions.ts'
import { open } from './state/opening.ts'
import { project } from './state/session.ts'
import { Icon } from './widgets/icon.tsx'

/** What a drop on the settings adds to the open scene. */
const ADDITIONS = { sprites: 'A screenshot of your game', garden: 'Your plant or ground', model: undefined }

function addition(): string | undefined {
  return project.value ? ADDITIONS[project.value.preset.scene] : undefined
}

/** Takes files dropped anywhere in the window. */
export function DropZone(): VNode | null {
  /**
   * `dragenter` on a child fires before `dragleave` on its parent, so only a count tells whether the drag is inside.
   */
  const depth = useSignal(0)
  useEffect(() => {
    const listeners = new AbortController()
    const on = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      handle?: (transfer: DataTransfer, target: EventTarget | null) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        handle?.(event.dataTransfer, event.target)
      }
      window.addEventListener(type, listener, { signal: listeners.signal })
    }
    on('dragenter', () => depth.value++)
    on('dragleave', () => (depth.value = Math.max(0, depth.value - 1)))
    on('dragover')
    on('drop', (transfer, target) => {
      depth.value = 0
      if (addition() && target instanceof Element && target.closest('.controls, .findings')) dropAddition(transfer)
      else void open((options) => openDropped(transfer, options))
    })
    return () => listeners.abort()
  }, [])
  if (depth.value === 0) return null
  return (
    <div class="drop-zone">
      {addition() && (
        <div class="addition">
          <Icon name="plus" />
          <strong>Add to the scene</strong>
          {addition()}
        </div>
      )}
      <div>
        <Icon name="open" />
        <strong>Drop to open</strong>
        A Godot or Unity scene or project, a 3D model, an atlas or images, an engine's settings, or a preset
      </div>
    </div>
  )
}
