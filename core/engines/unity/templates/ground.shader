// Shadowbench baked plant shadows. GrowthTile.cs gives it each tile's values.
Shader "Shadowbench/Ground"
{
  Properties
  {
    [NoScaleOffset] _MainTex ("Ground, with the mask in alpha", 2D) = "white" {}
    _ShadowColor ("Shadow colour", Color) = ({{shadowColor}})
    _Shift ("Shift", Vector) = ({{shift}}, 0)
    _Sway ("Sway", Float) = {{sway}}
  }
  SubShader
  {
    Tags { "RenderType" = "Opaque" }
    Pass
    {
      {{program}}PROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "{{include}}"

      {{opacityFactor}}

      Texture2D _MainTex;
      SamplerState sampler_MainTex;
      half4 _ShadowColor;
      float4 _Shift;
      float _Sway;

      struct Attributes
      {
        float3 position : POSITION;
        half4 tint : COLOR;
        float2 uv : TEXCOORD0;
        float4 tile : TEXCOORD1;
      };

      struct Varyings
      {
        float4 position : SV_POSITION;
        half3 tint : COLOR;
        float2 artUv : TEXCOORD0;
        float2 maskUv : TEXCOORD1;
        float2 ramp : TEXCOORD2;
      };

      {{vertexFunctions}}

      {{fragmentFunctions}}

      Varyings vert(Attributes input)
      {
        // The maths counts v from the top of the image, and Unity from the bottom.
        float2 artUv = float2(input.uv.x, 1.0 - input.uv.y);
        float2 origin = input.tile.xy;
        float2 cosSin = float2(cos(input.tile.z), sin(input.tile.z));
        float growth = input.tile.w;
        float3 shift = _Shift.xyz;
        float sway = _Sway;
        float seconds = _Time.y;
        float2 maskUv, ramp;
        {{vertexBody}}
        Varyings output;
        output.position = {{toClip}}(input.position);
        output.tint = input.tint.rgb;
        output.artUv = input.uv;
        output.maskUv = float2(maskUv.x, 1.0 - maskUv.y);
        output.ramp = ramp;
        return output;
      }

      half4 frag(Varyings input) : SV_Target
      {
        float2 artUv = input.artUv, maskUv = input.maskUv, ramp = input.ramp;
        half3 tint = input.tint;
        half4 shadowColor = half4(_ShadowColor.rgb, saturate(_ShadowColor.a * OPACITY_FACTOR));
        {{fragmentBody}}
        return half4(shaded, 1.0);
      }
      END{{program}}
    }
  }
}
