// Expands the packed faces of voxel/face.hpp. The tests also compile this file as C++ and compare it with
// face_vertex there, so it keeps to what GLSL and GLM share.

struct FaceVertex {
    vec3 position;  // In cells, from the chunk's lowest corner.
    vec3 normal;
    vec3 tangent;  // Toward the image's right; cross(normal, tangent) is its up.
    vec3 outward;  // In the face's plane: moving each corner by d times this moves every edge out by at least d.
    vec2 uv;       // Repeats once a cell.
    float ambient;  // 1 in the open, less in a crease.
    vec4 light;     // Linear, 0 to 1: the lamps' in rgb, the share of the sky's in a.
    uint material;
    uint role;  // Top, bottom, side x, side z, cut.
};

// For the faces of a mesh that has no lights.
const uvec2 daylit_face = uvec2(0xf000f000u, 0xf000f000u);

vec3 unit_axis(uint axis) {
    return vec3(float(axis % 3u == 0u), float(axis % 3u == 1u), float(axis % 3u == 2u));
}

vec2 frame_corner(uint index) {
    return vec2(float((index + 1u) >> 1u & 1u), float(index >> 1u & 1u));
}

vec4 corner_light(uvec2 light, uint index) {
    uint bits = (index < 2u ? light.x : light.y) >> (16u * (index & 1u));
    vec4 level = vec4(float(bits & 15u), float(bits >> 4u & 15u), float(bits >> 8u & 15u), float(bits >> 12u & 15u));
    return level * level / 225.0f;
}

// Corners 0 to 3 run anticlockwise, as the triangles 0 1 2 and 0 2 3. A triangle's corner 3 is its corner 2 again.
FaceVertex face_vertex(uvec2 face, uint corner, uvec2 light) {
    // The frames of voxel/shape.cpp, by arithmetic: a look-up table is slow on the software driver.
    uint direction = face.x >> 25u & 31u;
    bool is_cut = direction >= 6u;
    bool backward = (direction & 1u) != 0u;
    uint axis = is_cut ? (direction - 6u) >> 2u : direction >> 1u;
    vec3 along = unit_axis(axis);
    vec3 second = vec3(along.z, along.x, along.y);
    vec3 third = vec3(along.y, along.z, along.x);
    vec3 diagonal = ((direction & 2u) != 0u ? second + third : second - third) * (backward ? -1.0f : 1.0f);
    vec3 u = is_cut ? diagonal : (backward ? third : second);
    vec3 v = is_cut ? along : (backward ? second : third);
    vec3 origin = is_cut ? max(-u, vec3(0.0f)) : (backward ? vec3(0.0f) : along);
    vec3 unit_u = is_cut ? u * 0.70710678f : u;

    uint outline = face.y >> 17u & 3u;
    uint first = face.y >> 15u & 3u;
    uint steps = outline == 0u ? corner : min(corner, 2u);
    uint index = (first + steps) & 3u;
    uint across = outline == 2u && steps == 2u ? index ^ 2u : index;
    vec2 unit_at = (frame_corner(index) + frame_corner(across)) * 0.5f;
    vec2 at = unit_at * vec2(float(face.x >> 15u & 31u) + 1.0f, float(face.x >> 20u & 31u) + 1.0f);

    // Growing about the centre of the inscribed circle moves all edges alike.
    vec2 toward_edges = frame_corner(first + 1u) - 0.5f + (outline == 2u ? frame_corner(first) - 0.5f : vec2(0.0f));
    float radius = outline == 0u ? 0.5f : (outline == 1u ? 0.29289322f : 0.20710678f);
    vec2 centre = 0.5f + toward_edges * (outline == 0u ? 0.0f : (outline == 1u ? 0.41421356f : 0.29289322f));
    vec2 outward = (unit_at - centre) / radius;

    bool sideways = (face.x >> 30u & 1u) != 0u;
    float flip = face.x >> 31u != 0u ? -1.0f : 1.0f;
    uint occlusion = (face.y >> (20u + 3u * index) & 7u) + (face.y >> (20u + 3u * across) & 7u);

    FaceVertex vertex;
    vertex.position = vec3(float(face.x & 31u), float(face.x >> 10u & 31u), float(face.x >> 5u & 31u)) + origin +
                      at.x * u + at.y * v;
    vertex.normal = cross(unit_u, v);
    vertex.tangent = (sideways ? v : unit_u) * flip;
    vertex.outward = outward.x * unit_u + outward.y * v;
    vertex.uv = (sideways ? vec2(at.y, at.x) : vec2(at.x, -at.y)) * flip;
    vertex.ambient = 1.0f - float(occlusion) * 0.055f;
    vertex.light = (corner_light(light, index) + corner_light(light, across)) * 0.5f;
    vertex.material = face.y & 4095u;
    vertex.role = face.y >> 12u & 7u;
    return vertex;
}
