/** The files of a Unity project that one level reads. What is missing or unreadable is counted, and gives undefined. */
import { basename, dirname, join } from 'node:path'
import { oncePer } from '../../../../core/base/cache.ts'
import { within } from '../../../../core/base/errors.ts'
import { MIB } from '../../../../core/base/units.ts'
import {
  readMetaFields,
  readUnityDocuments,
  type UnityDocument,
} from '../../../../core/formats/levels/unity/documents.ts'
import { UnityValue, type Reference } from '../../../../core/formats/levels/unity/value.ts'
import { GuidIndex } from '../../unity-guids.ts'
import type { LevelRequest } from '../reader.ts'
import { unityExcerpt } from '../settings-excerpts.ts'

/** Just under the longest string that V8 holds. docs/reference/unity-levels.md states the same figure. */
const MAX_FILE_BYTES = 500 * MIB

/** A reference, with the path of the file that it is written in. */
export interface AssetReference extends Reference {
  referrer: string
}

/** Unity's own meshes, materials and shaders have GUIDs that are all zeros but for one digit. */
export function isBuiltIn({ guid }: Reference): boolean {
  return guid !== undefined && /^0{16}[0-9a-f]0{15}$/.test(guid)
}

/** Makes one result for each object that references lead to. */
export function oncePerAsset<Value>(make: (reference: AssetReference) => Value): (reference: AssetReference) => Value {
  const files = oncePer<string, Map<string, Value>>(() => new Map())
  return (reference) => {
    const made = files(reference.guid ?? reference.referrer)
    if (!made.has(reference.fileId)) made.set(reference.fileId, make(reference))
    return made.get(reference.fileId)!
  }
}

export class ProjectFiles {
  readonly guids: GuidIndex
  /** By fileID. Throws an InputError that names the file. */
  readonly documents = oncePer(async (path: string): Promise<Map<string, UnityDocument>> => {
    const documents = await this.parse(path, readUnityDocuments)
    const byId = new Map<string, UnityDocument>()
    for (const document of documents) byId.set(document.fileId, document)
    return byId
  })

  /** The fields of the `.meta` file beside an asset. */
  readonly meta = oncePer(
    async (path: string): Promise<UnityValue> =>
      (await this.request.notDrawn.orMissing(() => this.parse(`${path}.meta`, readMetaFields))) ?? UnityValue.NONE,
  )

  constructor(readonly request: LevelRequest) {
    const { root, path } = request
    this.guids = root === undefined ? new GuidIndex([dirname(path)]) : GuidIndex.ofProject(root)
  }

  /** The file that a reference leads to. `noun` says what it should be, for the list of what is missing. */
  async pathOf(reference: AssetReference, extensions: readonly string[], noun: string): Promise<string | undefined> {
    const { guid, referrer } = reference
    if (guid === undefined) return referrer
    const path = this.guids.find(guid, extensions, referrer)
    // The `.meta` file ties the asset to its GUID, so it is one of the level's files.
    if (path) await this.meta(path)
    else this.request.notDrawn.addOnce('missing', `a ${noun} of ${basename(referrer)} (GUID ${guid})`, guid)
    return path
  }

  /** One object of a text file. */
  async documentIn(path: string, fileId: string): Promise<UnityDocument | undefined> {
    const documents = await this.request.notDrawn.orMissing(() => this.documents(path))
    return documents && (documents.get(fileId) ?? this.missingPart(path, fileId))
  }

  /** Counts an object that is not in the file where a reference says it is. */
  missingPart(path: string, fileId: string): undefined {
    this.request.notDrawn.addOnce('missing', `object ${fileId} of ${basename(path)}`)
  }

  /** The excerpt of a file in ProjectSettings. It is empty for a missing or binary one, which the tiers report. */
  async settings(name: string): Promise<UnityValue> {
    const { root, files } = this.request
    const path = root && (await files.locator.locate(join(root, 'Assets'), `ProjectSettings/${name}.asset`))
    const read = (text: string): UnityDocument[] => readUnityDocuments(unityExcerpt(text))
    const documents = path ? await this.parse(path, read).catch(() => []) : []
    return documents.at(0)?.fields ?? UnityValue.NONE
  }

  /** Throws an InputError that names the file. */
  async parse<Value>(path: string, read: (text: string) => Value): Promise<Value> {
    const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js')
    const { name, bytes } = await this.request.files.read(path, MAX_FILE_BYTES)
    return within(name, () => read(legacyHookDecode(bytes)))
  }
}
