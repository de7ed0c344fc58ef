// Shadowbench baked plant shadows. Puts a tile's values in its mesh, so that all tiles of a crop share one material.
using System.Collections.Generic;
using UnityEngine;

namespace Shadowbench
{
    [RequireComponent(typeof(MeshFilter))]
    public sealed class GrowthTile : MonoBehaviour
    {
        [Range(0f, 1f)] public float growth = {{growth}}f;
        [Tooltip("The shadow turns as these do. The tile itself must not turn.")]
        public Transform plants;

        static readonly List<Vector4> Values = new List<Vector4>();
        Mesh mesh;
        Vector4 written = new Vector4(0f, 0f, 0f, -1f);

        void Awake() => mesh = GetComponent<MeshFilter>().mesh;

        void OnDestroy() => Destroy(mesh);

        void LateUpdate()
        {
            // The shader's z and its turns are right-handed, and Unity's are not.
            float turn = plants == null ? 0f : -plants.eulerAngles.y * Mathf.Deg2Rad;
            var tile = new Vector4(transform.position.x, -transform.position.z, turn, growth);
            if (tile.Equals(written)) return;
            Values.Clear();
            for (int i = 0; i < mesh.vertexCount; i++) Values.Add(tile);
            mesh.SetUVs(1, Values);
            written = tile;
        }
    }
}
