// The corners of a liquid that runs, as render/terrain/face_arena.cpp packs them after a chunk's faces.

bool is_flow(uvec2 face) { return face.x >> 25u == 62u; }

// `flow` gets the current, and the share of froth.
FaceVertex flow_vertex(uvec4 face, uvec4 corner, out vec4 flow) {
    uint side = face.x >> 15u & 7u;
    vec2 level = unpackHalf2x16(corner.x);
    vec3 point = vec3(level.x, unpackHalf2x16(corner.y).x, level.y);
    vec4 normal_and_froth = unpackSnorm4x8(corner.z);
    vec3 toward = unit_axis(side >> 1u) * ((side & 1u) != 0u ? -1.0 : 1.0);
    vec3 image_up = toward.y != 0.0 ? vec3(0.0, 0.0, -toward.y) : vec3(0.0, 1.0, 0.0);

    FaceVertex vertex;
    vertex.position = cell_of(face.xy) + point;
    vertex.normal = normal_and_froth.xyz;
    vertex.tangent = cross(image_up, toward);
    vertex.outward = vec3(0.0);
    vertex.uv = vec2(dot(point, vertex.tangent), -dot(point, image_up));
    vertex.ambient = 1.0;
    vertex.light = corner_light(corner.yy, 1u);
    vertex.material = face.y & 4095u;
    vertex.role = face.y >> 12u & 7u;
    flow = vec4(unpackSnorm4x8(corner.w).xyz * 8.0, normal_and_froth.w);
    return vertex;
}
