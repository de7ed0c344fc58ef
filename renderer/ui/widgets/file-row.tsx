import type { VNode } from 'preact'
import { Button } from './dialog.tsx'
import { IconButton } from './icon.tsx'

interface FileRowProps {
  /** The name of the file in use, if there is one. */
  name?: string
  offer: string
  onChoose: () => void
  onRemove: () => void
}

/** A button that chooses, replaces or removes a file that is added to the open scene. */
export function FileRow({ name, offer, onChoose, onRemove }: FileRowProps): VNode {
  return (
    <div class="file-row">
      {name === undefined ? (
        <Button title="Choose it, or drop it on this panel" onClick={onChoose}>
          {offer}
        </Button>
      ) : (
        <>
          <button type="button" class="button" title="Choose another" onClick={onChoose}>
            <span class="name">{name}</span>
          </button>
          <IconButton icon="close" label={`Remove ${name}`} onClick={onRemove} />
        </>
      )}
    </div>
  )
}
