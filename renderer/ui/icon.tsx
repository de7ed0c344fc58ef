import type { VNode } from 'preact'

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  open: 'M2 4.5a1 1 0 0 1 1-1h3l1.5 1.5H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z',
  phone: 'M5.5 1.5h5a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1h-5a1 1 0 0 1-1-1v-11a1 1 0 0 1 1-1zM7.25 12.25h1.5',
  down: 'M4.5 6.5 8 10l3.5-3.5',
  reset: 'M3.5 3v3h3M3.8 6A4.7 4.7 0 1 1 3.5 9.3',
  play: 'M5 3.2v9.6L12.5 8z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  plus: 'M3.5 8h9M8 3.5v9',
  minus: 'M3.5 8h9',
  close: 'M4 4l8 8M12 4l-8 8',
  warning: 'M8 2.2 14.2 13H1.8zM8 6.5v3M8 11.2v.1',
  info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5.2v.1',
  grid: 'M2.5 3.5h4.5v9H2.5zM9 3.5h4.5v9H9z',
  wipe: 'M2.5 3.5h11v9h-11zM8 1.5v13',
  drag: 'M5.5 5 2.5 8l3 3M10.5 5l3 3-3 3',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void; class?: string }): VNode {
  const { icon, label, onClick } = props
  return (
    <button type="button" class={`icon-button ${props.class ?? ''}`} aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  )
}
