/** The native menus. Items only send an action to the page, which handles it as it does a keyboard shortcut. */
import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import { basename, dirname } from 'node:path'
import { actionList, type Action } from '../../core/features/api/actions.ts'
import type { WindowSession } from '../api/window-session.ts'

const SEPARATOR: Item = { type: 'separator' }

function recentItems(windowSession: WindowSession): Item[] {
  const items = windowSession.store.now.recent.map((inputs): Item => {
    const more = inputs.length > 1 ? ` and ${inputs.length - 1} more` : ''
    return {
      // A lone ampersand would mark the next letter as the item's key.
      label: `${basename(inputs[0])}${more}  (${dirname(inputs[0])})`.replaceAll('&', '&&'),
      click: () => windowSession.events.send({ type: 'open', inputs }),
    }
  })
  const clear = (): void => {
    windowSession.store.change({ recent: [] })
    showMenus(windowSession)
  }
  return [...items, SEPARATOR, { label: 'Clear the List', enabled: items.length > 0, click: clear }]
}

export function showMenus(windowSession: WindowSession): void {
  const itemsOf = (name: Action['menu']): Item[] =>
    actionList
      .filter(([, { menu }]) => menu === name)
      .flatMap(([action, { label, keys, startsGroup }]): Item[] => [
        ...(startsGroup ? [SEPARATOR] : []),
        { id: action, label, accelerator: keys[0], click: () => windowSession.events.send({ type: 'action', action }) },
        ...(action === 'open-folder'
          ? [{ id: 'recent', label: 'Open Recent', submenu: recentItems(windowSession) }]
          : []),
      ])
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))
  const onMac = process.platform === 'darwin'
  const template: Item[] = [
    ...(onMac ? roles('appMenu') : []),
    { label: '&File', submenu: [...itemsOf('File'), SEPARATOR, ...roles(onMac ? 'close' : 'quit')] },
    { label: '&Edit', submenu: [...itemsOf('Edit'), SEPARATOR, ...roles('cut', 'copy', 'paste', 'selectAll')] },
    {
      label: '&View',
      submenu: [...itemsOf('View'), SEPARATOR, ...roles('zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen')],
    },
    ...(onMac ? roles('windowMenu') : []),
    { label: '&Help', role: 'help', submenu: [...itemsOf('Help'), ...(onMac ? [] : roles('about'))] },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
