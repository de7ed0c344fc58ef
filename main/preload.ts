import { contextBridge, webUtils } from 'electron'

contextBridge.exposeInMainWorld('shadowbench', { pathOf: (file: File): string => webUtils.getPathForFile(file) })
