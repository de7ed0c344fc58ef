// Shadowbench {{id}}. Gives a UI Image of the Simple type its shadow. Images that share a material and a page batch.
using UnityEngine;
using UnityEngine.UI;

namespace Shadowbench
{
    [RequireComponent(typeof(Image))]
    public sealed class ImageShadow : BaseMeshEffect
    {
        [Tooltip("In texels, right and up on the canvas.")]
        public Vector2 offset = ShadowQuads.TunedOffset;

        static readonly ShadowQuads Quads = new ShadowQuads();
        (Vector2, Vector2, Vector2) built;

        Vector2 ToLocal(Vector2 direction) =>
            transform.InverseTransformVector(graphic.canvas.rootCanvas.transform.TransformVector(direction));

        void LateUpdate()
        {
            if (graphic.canvas == null) return;
            graphic.canvas.additionalShaderChannels |= AdditionalCanvasShaderChannels.TexCoord1;
            var state = (offset, ToLocal(Vector3.right), ToLocal(Vector3.up));
            if (!state.Equals(built)) graphic.SetVerticesDirty();
            built = state;
        }

        public override void ModifyMesh(VertexHelper helper)
        {
            int count = helper.currentVertCount;
            if (!IsActive() || count < 3 || graphic.canvas == null) return;
            Vector2[] points = new Vector2[count], uvs = new Vector2[count];
            var vertex = new UIVertex();
            for (int i = 0; i < count; i++)
            {
                helper.PopulateUIVertex(ref vertex, i);
                points[i] = vertex.position;
                uvs[i] = vertex.uv0;
            }
            Texture page = graphic.mainTexture;
            Quads.Build(points, uvs, 0, 1, 2, new Vector2(page.width, page.height), offset, ToLocal, null);
            if (Quads.Positions.Count == 0) return;
            helper.Clear();
            for (int i = 0; i < Quads.Positions.Count; i++)
            {
                vertex.position = Quads.Positions[i];
                vertex.uv0 = Quads.Uvs[i];
                vertex.uv1 = Quads.Boxes[i];
                helper.AddVert(vertex);
            }
            for (int i = 0; i < Quads.Triangles.Count; i += 3)
                helper.AddTriangle(Quads.Triangles[i], Quads.Triangles[i + 1], Quads.Triangles[i + 2]);
        }
    }
}
