// The little of Unity's and Unreal's shader libraries that the exports use.
#ifndef STAND_IN
#define STAND_IN
#define UNITY_BRANCH [branch]
float4x4 clipFromObject;
float4x4 UNITY_MATRIX_M, UNITY_MATRIX_VP;
float4 _Time, _MainLightPosition, _WorldSpaceLightPos0;
#define Texture2DSample(Tex, Sampler, Uv) Tex.Sample(Sampler, Uv)
#define Texture2DSampleLevel(Tex, Sampler, Uv, Level) Tex.SampleLevel(Sampler, Uv, Level)
float4 TransformObjectToHClip(float3 position) { return mul(clipFromObject, float4(position, 1.0)); }
float4 UnityObjectToClipPos(float3 position) { return TransformObjectToHClip(position); }
float UnityGet2DClipping(float2 position, float4 rect) { return step(rect.x, position.x); }
#endif
