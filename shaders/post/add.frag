#version 460
// Is blended onto the picture.

#include "post/post.glsl"

layout(push_constant) uniform Constants { float gain; };

void main() {
    result = vec4(textureLod(source, uv, 0.0).rgb * gain, 0.0);
}
