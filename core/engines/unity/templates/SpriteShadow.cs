// Shadowbench {{id}}. In play, draws a SpriteRenderer's sprite with its shadow, from one material for each atlas page.
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Shadowbench
{
    [RequireComponent(typeof(SpriteRenderer))]
    public sealed class SpriteShadow : MonoBehaviour
    {
        [Tooltip("A material of the Shadowbench/Sprite shader, shared by all sprites.")]
        public Material material;
        [Tooltip("In texels, right and up in the world.")]
        public Vector2 offset = ShadowQuads.TunedOffset;
{{?isTight}}        [Tooltip("outlines.json. A sprite that is not in it is drawn as a quad.")]
{{?isTight}}        public TextAsset outlines;

        static readonly Dictionary<(Material, Texture), Material> PageMaterials = new Dictionary<(Material, Texture), Material>();
        static readonly ShadowQuads Quads = new ShadowQuads();
        static readonly List<Color> Colors = new List<Color>();

        SpriteRenderer source;
        MeshRenderer drawn;
        Mesh mesh;
        (Sprite, Vector2, Vector3, Vector3, Color, bool, bool) built;

        void Awake()
        {
            source = GetComponent<SpriteRenderer>();
            var child = new GameObject("Sprite with shadow") { layer = gameObject.layer };
            child.transform.SetParent(transform, false);
            child.AddComponent<MeshFilter>().sharedMesh = mesh = new Mesh();
            drawn = child.AddComponent<MeshRenderer>();
            drawn.shadowCastingMode = ShadowCastingMode.Off;
            drawn.receiveShadows = false;
            drawn.lightProbeUsage = LightProbeUsage.Off;
            drawn.reflectionProbeUsage = ReflectionProbeUsage.Off;
        }

        void OnDisable() => source.forceRenderingOff = drawn.enabled = false;

        void OnDestroy()
        {
            Destroy(mesh);
            if (drawn != null) Destroy(drawn.gameObject);
        }

        void LateUpdate()
        {
            Sprite sprite = source.sprite;
            source.forceRenderingOff = drawn.enabled = source.enabled && sprite != null && material != null;
            if (!drawn.enabled) return;
            drawn.sortingLayerID = source.sortingLayerID;
            drawn.sortingOrder = source.sortingOrder;
            var key = (material, (Texture)sprite.texture);
            if (!PageMaterials.TryGetValue(key, out Material paged) || paged == null)
                PageMaterials[key] = paged = new Material(material) { mainTexture = sprite.texture };
            drawn.sharedMaterial = paged;

            var state = (sprite, offset, transform.InverseTransformVector(Vector3.right),
                transform.InverseTransformVector(Vector3.up), source.color, source.flipX, source.flipY);
            if (!state.Equals(built)) Rebuild(sprite);
            built = state;
        }

        void Rebuild(Sprite sprite)
        {
            var flip = new Vector2(source.flipX ? -1f : 1f, source.flipY ? -1f : 1f);
            ushort[] corners = sprite.triangles;
            Quads.Build(Array.ConvertAll(sprite.vertices, point => point * flip), sprite.uv, corners[0], corners[1], corners[2],
                new Vector2(sprite.texture.width, sprite.texture.height), offset,
{{?isTight}}                direction => transform.InverseTransformVector(direction), OutlineOf(sprite, flip));
{{!isTight}}                direction => transform.InverseTransformVector(direction), null);
            // Unity converts the colours of materials, but not those of a mesh.
            Color tint = QualitySettings.activeColorSpace == ColorSpace.Linear ? source.color.linear : source.color;
            Colors.Clear();
            for (int i = 0; i < Quads.Positions.Count; i++) Colors.Add(tint);
            mesh.Clear();
            mesh.SetVertices(Quads.Positions);
            mesh.SetUVs(0, Quads.Uvs);
            mesh.SetUVs(1, Quads.Boxes);
            mesh.SetColors(Colors);
            mesh.SetTriangles(Quads.Triangles, 0);
        }
{{?isTight}}
{{?isTight}}        [Serializable] public sealed class Outline { public string name; public Vector2 size, trim; public Vector2[] points; }
{{?isTight}}        [Serializable] public sealed class OutlineFile { public Outline[] frames; }
{{?isTight}}        static readonly Dictionary<TextAsset, Dictionary<string, Outline>> Files = new Dictionary<TextAsset, Dictionary<string, Outline>>();
{{?isTight}}
{{?isTight}}        Vector2[] OutlineOf(Sprite sprite, Vector2 flip)
{{?isTight}}        {
{{?isTight}}            if (outlines == null) return null;
{{?isTight}}            if (!Files.TryGetValue(outlines, out var byName))
{{?isTight}}            {
{{?isTight}}                Files[outlines] = byName = new Dictionary<string, Outline>();
{{?isTight}}                foreach (Outline each in JsonUtility.FromJson<OutlineFile>(outlines.text).frames)
{{?isTight}}                    byName[each.name] = byName[each.name.Replace(".png", "")] = each;
{{?isTight}}            }
{{?isTight}}            if (!byName.TryGetValue(sprite.name.Replace("(Clone)", ""), out Outline outline)) return null;
{{?isTight}}            // An atlas that was packed outside Unity gives it the trimmed sprite.
{{?isTight}}            Vector2 start = sprite.rect.size == outline.size ? Vector2.zero : outline.trim;
{{?isTight}}            return Array.ConvertAll(outline.points, point =>
{{?isTight}}                (new Vector2(point.x - start.x, sprite.rect.height - point.y + start.y) - sprite.pivot) * flip / sprite.pixelsPerUnit);
{{?isTight}}        }
    }
}
