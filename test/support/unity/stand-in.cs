// The part of Unity's API that the exports use. Vectors and rectangles work, so that ShadowQuads can be run.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero => new Vector2();
        public float magnitude => (float)Math.Sqrt(x * x + y * y);
        public Vector2 normalized => magnitude > 1e-5f ? this / magnitude : zero;
        public static Vector2 Min(Vector2 a, Vector2 b) => new Vector2(Math.Min(a.x, b.x), Math.Min(a.y, b.y));
        public static Vector2 Max(Vector2 a, Vector2 b) => new Vector2(Math.Max(a.x, b.x), Math.Max(a.y, b.y));
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, Vector2 b) => new Vector2(a.x * b.x, a.y * b.y);
        public static Vector2 operator /(Vector2 a, Vector2 b) => new Vector2(a.x / b.x, a.y / b.y);
        public static Vector2 operator *(Vector2 a, float b) => new Vector2(a.x * b, a.y * b);
        public static Vector2 operator /(Vector2 a, float b) => new Vector2(a.x / b, a.y / b);
        public static bool operator ==(Vector2 a, Vector2 b) => a.Equals(b);
        public static bool operator !=(Vector2 a, Vector2 b) => !a.Equals(b);
        public static implicit operator Vector2(Vector3 a) => new Vector2(a.x, a.y);
        public static implicit operator Vector3(Vector2 a) => new Vector3 { x = a.x, y = a.y };
    }
    public struct Vector3 { public float x, y, z; public static Vector3 right, up; }
    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static implicit operator Vector2(Vector4 a) => new Vector2(a.x, a.y);
    }
    public struct Rect
    {
        public float xMin, yMin, xMax, yMax;
        public Vector2 min => new Vector2(xMin, yMin);
        public Vector2 max => new Vector2(xMax, yMax);
        public Vector2 size => max - min;
        public float height => size.y;
        public static Rect MinMaxRect(float a, float b, float c, float d) => new Rect { xMin = a, yMin = b, xMax = c, yMax = d };
    }
    public static class Mathf
    {
        public const float Deg2Rad = 0.0174532924f;
        public static float Round(float a) => (float)Math.Round(a);
        public static float Floor(float a) => (float)Math.Floor(a);
        public static float Ceil(float a) => (float)Math.Ceiling(a);
    }
    public struct Color { public Color linear => this; }
    public struct UIVertex { public Vector3 position; public Vector4 uv0, uv1; }
    public enum ColorSpace { Gamma, Linear }
    [Flags] public enum AdditionalCanvasShaderChannels { TexCoord1 = 1 }
    public static class QualitySettings { public static ColorSpace activeColorSpace; }
    public static class JsonUtility { public static T FromJson<T>(string json) => default(T); }
    public class RequireComponent : Attribute { public RequireComponent(Type type) {} }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) {} }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) {} }
    public class Object { public string name; public static void Destroy(Object it) {} }
    public class TextAsset : Object { public string text; }
    public class Texture : Object { public int width, height; }
    public class Texture2D : Texture {}
    public class Material : Object { public Material(Material source) {} public Texture mainTexture; }
    public class Sprite : Object
    {
        public Texture2D texture; public Vector2[] vertices, uv; public ushort[] triangles;
        public Rect rect; public Vector2 pivot; public float pixelsPerUnit;
    }
    public class Mesh : Object
    {
        public int vertexCount;
        public void Clear() {}
        public void SetVertices(List<Vector3> values) {}
        public void SetUVs(int channel, List<Vector4> values) {}
        public void SetColors(List<Color> values) {}
        public void SetTriangles(List<int> values, int submesh) {}
    }
    public class GameObject : Object
    {
        public GameObject(string name) {}
        public int layer; public Transform transform;
        public T AddComponent<T>() where T : Component => null;
    }
    public class Component : Object { public GameObject gameObject; public Transform transform; public T GetComponent<T>() => default(T); }
    public class MonoBehaviour : Component {}
    public class Transform : Component
    {
        public Vector3 position, eulerAngles;
        public void SetParent(Transform parent, bool worldPositionStays) {}
        public Vector3 TransformVector(Vector3 vector) => vector;
        public Vector3 InverseTransformVector(Vector3 vector) => vector;
    }
    public class Canvas : Component { public Canvas rootCanvas; public AdditionalCanvasShaderChannels additionalShaderChannels; }
    public class MeshFilter : Component { public Mesh mesh, sharedMesh; }
    public class Renderer : Component
    {
        public bool enabled, forceRenderingOff, receiveShadows; public int sortingLayerID, sortingOrder; public Material sharedMaterial;
        public Rendering.ShadowCastingMode shadowCastingMode;
        public Rendering.LightProbeUsage lightProbeUsage;
        public Rendering.ReflectionProbeUsage reflectionProbeUsage;
    }
    public class MeshRenderer : Renderer {}
    public class SpriteRenderer : Renderer { public Sprite sprite; public Color color; public bool flipX, flipY; }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off }
    public enum LightProbeUsage { Off }
    public enum ReflectionProbeUsage { Off }
}

namespace UnityEngine.UI
{
    public class Graphic : MonoBehaviour { public Canvas canvas; public Texture mainTexture; public void SetVerticesDirty() {} }
    public class Image : Graphic {}
    public class VertexHelper
    {
        public int currentVertCount;
        public void PopulateUIVertex(ref UIVertex vertex, int index) {}
        public void Clear() {}
        public void AddVert(UIVertex vertex) {}
        public void AddTriangle(int a, int b, int c) {}
    }
    public abstract class BaseMeshEffect : MonoBehaviour
    {
        protected Graphic graphic;
        public bool IsActive() => true;
        public abstract void ModifyMesh(VertexHelper helper);
    }
}
