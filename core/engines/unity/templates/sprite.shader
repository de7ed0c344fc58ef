// Shadowbench {{id}}. {{script}} makes its vertices.
Shader "Shadowbench/{{shaderName}}"
{
  Properties
  {
{{?isUi}}    [PerRendererData] _MainTex ("Atlas", 2D) = "white" {}
{{!isUi}}    [HideInInspector] _MainTex ("Atlas", 2D) = "white" {}
    _ShadowColor ("Shadow colour", Color) = ({{shadowColor}})
    _Level ("Mip level", Float) = {{level}}
{{?isUi}}    [HideInInspector] _StencilComp ("Stencil comparison", Float) = 8
{{?isUi}}    [HideInInspector] _Stencil ("Stencil ID", Float) = 0
{{?isUi}}    [HideInInspector] _StencilOp ("Stencil operation", Float) = 0
{{?isUi}}    [HideInInspector] _StencilWriteMask ("Stencil write mask", Float) = 255
{{?isUi}}    [HideInInspector] _StencilReadMask ("Stencil read mask", Float) = 255
{{?isUi}}    [HideInInspector] _ColorMask ("Colour mask", Float) = 15
  }
  SubShader
  {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
{{?isUi}}    Stencil
{{?isUi}}    {
{{?isUi}}      Ref [_Stencil]
{{?isUi}}      Comp [_StencilComp]
{{?isUi}}      Pass [_StencilOp]
{{?isUi}}      ReadMask [_StencilReadMask]
{{?isUi}}      WriteMask [_StencilWriteMask]
{{?isUi}}    }
{{?isUi}}    ColorMask [_ColorMask]
{{?isUi}}    ZTest [unity_GUIZTestMode]
    Cull Off
    ZWrite Off
{{?isFixed}}    Blend SrcAlpha OneMinusSrcAlpha
{{!isFixed}}    Blend One OneMinusSrcAlpha
    Pass
    {
      {{program}}PROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma target 3.0
{{?isUi}}      #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
      #include "{{include}}"
{{?isUi}}      #include "UnityUI.cginc"

      {{opacityFactor}}

      Texture2D _MainTex;
      SamplerState sampler_MainTex;
      float4 _MainTex_TexelSize;
      half4 _ShadowColor;
      float _Level;
{{?isUi}}      float4 _ClipRect;

      struct Attributes
      {
        float3 position : POSITION;
        half4 tint : COLOR;
        float4 uvs : TEXCOORD0;
{{?isShared}}        float4 box : TEXCOORD1;
      };

      struct Varyings
      {
        float4 position : SV_POSITION;
        half4 tint : COLOR;
        float4 uvs : TEXCOORD0;
{{?isShared}}        float4 box : TEXCOORD1;
{{?isUi}}        float2 onCanvas : TEXCOORD2;
      };

      {{functions}}

      Varyings vert(Attributes input)
      {
        Varyings output;
        output.position = {{toClip}}(input.position);
        output.tint = input.tint;
        output.uvs = input.uvs;
{{?isShared}}        output.box = input.box;
{{?isUi}}        output.onCanvas = input.position.xy;
        return output;
      }

      half4 frag(Varyings input) : SV_Target
      {
        float2 uv = input.uvs.xy;
{{?isBehind}}        float isShadow = input.uvs.z;
{{?isBehind}}        float2 texelUv = _MainTex_TexelSize.xy;
{{!isBehind}}        float2 shadowUv = input.uvs.zw;
{{?isShared}}        float2 boxMin = input.box.xy;
{{?isShared}}        float2 boxMax = input.box.zw;
        half4 tint = input.tint;
{{?isUi}}        #ifdef UNITY_UI_CLIP_RECT
{{?isUi}}        tint.a *= UnityGet2DClipping(input.onCanvas, _ClipRect);
{{?isUi}}        #endif
        half4 shadowColor = half4(_ShadowColor.rgb, saturate(_ShadowColor.a * OPACITY_FACTOR));
        {{body}}
        return color;
      }
      END{{program}}
    }
  }
}
