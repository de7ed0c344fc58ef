// Shadowbench {{id}}: the vertices of a sprite and its shadow.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Shadowbench
{
    public sealed class ShadowQuads
    {
        // In texels, right and up.
        public static readonly Vector2 TunedOffset = new Vector2({{offset}});
{{?isBehind}}        static readonly Vector2[] Copies = { {{copies}} };
{{!isFixed}}        const float Cell = {{cell}}f;
{{!isFixed}}        const float Margin = {{margin}}f;
{{!isFixed}}        const float Edge = {{edge}}f;

        public readonly List<Vector3> Positions = new List<Vector3>();
        public readonly List<Vector4> Uvs = new List<Vector4>();
        public readonly List<Vector4> Boxes = new List<Vector4>();
        public readonly List<int> Triangles = new List<int>();

        // The texel (u, v) of the page lies at origin + u * alongU + v * alongV, however it was packed or flipped.
        Vector2 origin, alongU, alongV, page;
        Rect box;

        static float Cross(Vector2 a, Vector2 b) => a.x * b.y - a.y * b.x;

        static Vector2[] CornersOf(Rect r) =>
            new[] { r.min, new Vector2(r.xMin, r.yMax), r.max, new Vector2(r.xMax, r.yMin) };

        Vector2 OnPage(Vector2 local) => new Vector2(Cross(local, alongV), Cross(alongU, local)) / Cross(alongU, alongV);

        // points and uvs are the plain sprite's, and a, b and c any of its triangles. toLocal turns a direction on the
        // screen into the points' space. outline, in that space too, may be null.
        public void Build(IList<Vector2> points, IList<Vector2> uvs, int a, int b, int c, Vector2 pageSize,
            Vector2 offset, Func<Vector2, Vector2> toLocal, Vector2[] outline)
        {
            Positions.Clear();
            Uvs.Clear();
            Boxes.Clear();
            Triangles.Clear();
            page = pageSize;
            Vector2 first = (uvs[b] - uvs[a]) * page, second = (uvs[c] - uvs[a]) * page;
            float area = Cross(first, second);
            if (area == 0f) return;
            alongU = ((points[b] - points[a]) * second.y - (points[c] - points[a]) * first.y) / area;
            alongV = ((points[c] - points[a]) * first.x - (points[b] - points[a]) * second.x) / area;
            origin = points[a] - alongU * (uvs[a].x * page.x) - alongV * (uvs[a].y * page.y);
            if (Cross(alongU, alongV) == 0f) return;

            Vector2 low = uvs[a], high = uvs[a];
            foreach (Vector2 uv in uvs)
            {
                low = Vector2.Min(low, uv);
                high = Vector2.Max(high, uv);
            }
            Rect frame = Rect.MinMaxRect(Mathf.Round(low.x * page.x), Mathf.Round(low.y * page.y),
                Mathf.Round(high.x * page.x), Mathf.Round(high.y * page.y));
{{?isFixed}}            box = frame;
{{?isFixed}}            Add(CornersOf(frame), Vector2.zero, at => (at - offset) / page);
{{!isFixed}}            box = Rect.MinMaxRect(
{{!isFixed}}                Mathf.Floor(frame.xMin / Cell) * Cell - Margin, Mathf.Floor(frame.yMin / Cell) * Cell - Margin,
{{!isFixed}}                Mathf.Ceil(frame.xMax / Cell) * Cell + Margin, Mathf.Ceil(frame.yMax / Cell) * Cell + Margin);
{{!isFixed}}            frame = Rect.MinMaxRect(frame.xMin - Edge, frame.yMin - Edge, frame.xMax + Edge, frame.yMax + Edge);
{{!isFixed}}            Func<Vector2, Vector2> shiftOf = texels => OnPage(toLocal(texels)).normalized * texels.magnitude;
{{?isBehind}}            foreach (Vector2 copy in Copies) Add(CornersOf(box), shiftOf(offset + copy), at => new Vector2(1f, 0f));
{{?isBehind}}            Add(CornersOf(frame), Vector2.zero, at => Vector2.zero);
{{?isShared}}            Vector2 shift = shiftOf(offset);
{{?isShared}}            low = Vector2.Min(frame.min, box.min + shift);
{{?isShared}}            high = Vector2.Max(frame.max, box.max + shift);
{{?isShared}}            Vector2[] corners = outline == null
{{?isShared}}                ? CornersOf(Rect.MinMaxRect(low.x, low.y, high.x, high.y))
{{?isShared}}                : Array.ConvertAll(outline, point => OnPage(point - origin));
{{?isShared}}            Add(corners, Vector2.zero, at => (at - shift) / page);
        }

        void Add(Vector2[] corners, Vector2 shift, Func<Vector2, Vector2> extraAt)
        {
            int first = Positions.Count;
            for (int i = 0; i < corners.Length; i++)
            {
                Vector2 at = corners[i], extra = extraAt(at);
                Positions.Add(origin + alongU * (at.x + shift.x) + alongV * (at.y + shift.y));
                Uvs.Add(new Vector4(at.x / page.x, at.y / page.y, extra.x, extra.y));
                Boxes.Add(new Vector4(box.xMin / page.x, box.yMin / page.y, box.xMax / page.x, box.yMax / page.y));
                if (i > 1) Triangles.AddRange(new[] { first, first + i - 1, first + i });
            }
        }
    }
}
