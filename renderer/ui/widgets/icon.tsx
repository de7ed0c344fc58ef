import type { VNode } from 'preact'

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  open: 'M2 4.5a1 1 0 0 1 1-1h3l1.5 1.5H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z',
  phone: 'M5.5 1.5h5a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1h-5a1 1 0 0 1-1-1v-11a1 1 0 0 1 1-1zM7.25 12.25h1.5',
  sliders: 'M2.5 5h6M11.5 5h2M10 3.2v3.6M2.5 11h2M7.5 11h6M6 9.2v3.6',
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
  single: 'M2.5 3.5h11v9h-11z',
  back: 'M9.5 4 5.5 8l4 4',
  check: 'M3.5 8.5l3 3 6-7',
  search: 'M7 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM10 10l3 3',
  orbit:
    'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3.2 5.6C2 6.2 1.5 7 1.5 8c0 2.6 3 4.7 6.5 4.7s6.5-2.1 6.5-4.7c0-1-.5-1.8-1.7-2.4',
  move: 'M8 2v12M2 8h12M6.2 3.8 8 2l1.8 1.8M6.2 12.2 8 14l1.8-1.8M3.8 6.2 2 8l1.8 1.8M12.2 6.2 14 8l-1.8 1.8',
  directional:
    'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.8v1.4M8 12.8v1.4M1.8 8h1.4M12.8 8h1.4M3.6 3.6l1 1M11.4 11.4l1 1M3.6 12.4l1-1M11.4 4.6l1-1',
  spot: 'M6 2.5h4l1.5 4h-7zM5 9l-1.7 4.5M8 9v4.5M11 9l1.7 4.5',
  point: 'M6 11c0-1.5-1.8-2.2-1.8-4.7a3.8 3.8 0 0 1 7.6 0C11.8 8.8 10 9.5 10 11zM6.5 13.5h3',
  history: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM8 5v3.2l2 1.3',
  copy: 'M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1',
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
