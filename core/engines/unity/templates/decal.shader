{{?isBlob}}// Shadowbench blob. Draws a soft spot on a quad that lies on the ground.
{{!isBlob}}// Shadowbench planar. Draws a mesh flattened onto level ground, along the main light.
Shader "Shadowbench/{{shaderName}}"
{
  Properties
  {
    _ShadowColor ("Shadow colour", Color) = ({{shadowColor}})
{{!isBlob}}    _GroundHeight ("The ground's height in the world", Float) = {{groundHeight}}
  }
  SubShader
  {
    Tags { "Queue" = "Transparent-1" "RenderType" = "Transparent" "IgnoreProjector" = "True" }
    Blend SrcAlpha OneMinusSrcAlpha
    ZWrite Off
    Offset -1, -8
{{!isBlob}}    // Each pixel is darkened once, however many triangles fall on it.
{{!isBlob}}    Stencil
{{!isBlob}}    {
{{!isBlob}}      Ref 1
{{!isBlob}}      ReadMask 1
{{!isBlob}}      WriteMask 1
{{!isBlob}}      Comp NotEqual
{{!isBlob}}      Pass Replace
{{!isBlob}}    }
    Pass
    {
{{?needsBasePass}}      Tags { "LightMode" = "ForwardBase" }
      {{program}}PROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "{{include}}"

      {{opacityFactor}}

      half4 _ShadowColor;
{{!isBlob}}      float _GroundHeight;

      struct Attributes
      {
        float3 position : POSITION;
{{?isBlob}}        float2 uv : TEXCOORD0;
      };

      struct Varyings
      {
        float4 position : SV_POSITION;
{{?isBlob}}        float2 spot : TEXCOORD0;
      };

{{?isBlob}}      {{functions}}

      Varyings vert(Attributes input)
      {
        Varyings output;
{{?isBlob}}        output.position = {{toClip}}(input.position);
{{?isBlob}}        output.spot = 2.0 * input.uv - 1.0;
{{!isBlob}}        float3 world = mul(UNITY_MATRIX_M, float4(input.position, 1.0)).xyz;
{{!isBlob}}        float3 toLight = {{toLight}}.xyz;
{{!isBlob}}        world.xz -= toLight.xz * (max(world.y - _GroundHeight, 0.0) / max(toLight.y, {{lowestSun}}));
{{!isBlob}}        output.position = mul(UNITY_MATRIX_VP, float4(world.x, _GroundHeight, world.z, 1.0));
        return output;
      }

      half4 frag(Varyings input) : SV_Target
      {
        half alpha = saturate(_ShadowColor.a * OPACITY_FACTOR);
{{?isBlob}}        alpha *= blobCover(input.spot);
        return half4(_ShadowColor.rgb, alpha);
      }
      END{{program}}
    }
  }
}
