import { z } from 'zod'

/** A file of art. The path has forward slashes, and is relative to the file that holds the reference. */
export const assetRefSchema = z.strictObject({ path: z.string().min(1), sha256: z.string().optional() })

export type AssetRef = z.infer<typeof assetRefSchema>
