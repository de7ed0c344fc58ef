import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { Icon, IconButton } from './icon.tsx'

interface DialogProps {
  title: string
  class?: string
  /** An error to show inside the dialog, since the modal covers the window's error banner. */
  failure: string | null
  actions: ComponentChildren
  children: ComponentChildren
  onClose: () => void
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, failure, actions, children, onClose, ...props }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current!.showModal(), [])
  return (
    <dialog ref={dialog} class={`dialog ${props.class ?? ''}`} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current!.close()} />
      </header>
      <div class="scroll">{children}</div>
      {failure && (
        <p class="failure" role="alert">
          <Icon name="warning" />
          <span>{failure}</span>
        </p>
      )}
      {actions && <footer>{actions}</footer>}
    </dialog>
  )
}

export function Button(props: { children: string; title?: string; disabled?: boolean; onClick: () => void }): VNode {
  return <button type="button" class="button" {...props} />
}
