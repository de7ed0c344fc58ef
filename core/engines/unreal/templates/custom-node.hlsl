// Shadowbench {{id}}. Paste this as a Custom node's Code; README.md has its inputs.
// A Custom node is a function's body, so other functions have to be members.
struct ShadowMaths
{
  {{functions}}
};
ShadowMaths maths;
{{body}}
