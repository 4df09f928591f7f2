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
    uint role;  // Top, bottom, side x, side z, cut, left, front.
};

// For the faces of a mesh that has no lights.
const uvec2 daylit_face = uvec2(0xf000f000u, 0xf000f000u);

vec3 unit_axis(uint axis) {
    return vec3(float(axis % 3u == 0u), float(axis % 3u == 1u), float(axis % 3u == 2u));
}

vec2 frame_corner(uint index) {
    return vec2(float((index + 1u) >> 1u & 1u), float(index >> 1u & 1u));
}

// To a point of the frame's edge, counted in eighths.
vec2 from_centre(uint point) {
    return (frame_corner(point >> 1u) + frame_corner((point + 1u) >> 1u) - 1.0f) * 0.5f;
}

vec4 corner_light(uvec2 light, uint index) {
    uint bits = (index < 2u ? light.x : light.y) >> (16u * (index & 1u));
    vec4 level = vec4(float(bits & 15u), float(bits >> 4u & 15u), float(bits >> 8u & 15u), float(bits >> 12u & 15u));
    return level * level / 225.0f;
}

// Corners 0 to 3 run anticlockwise, as the triangles 0 1 2 and 0 2 3. A triangle's corner 3 is its corner 2 again.
FaceVertex face_vertex(uvec2 face, uint corner, uvec2 light) {
    // The frames of voxel/shape.cpp, by arithmetic: a look-up table is slow on the software driver.
    uint direction = face.x >> 25u & 63u;
    bool is_diagonal = direction >= 6u && direction < 18u;
    bool is_middle = direction >= 18u;
    bool cuts_corner = direction >= 24u;
    bool backward = (direction & 1u) != 0u;
    float facing = backward ? -1.0f : 1.0f;
    vec3 along = unit_axis(is_diagonal ? (direction - 6u) >> 2u : direction >> 1u);
    vec3 second = vec3(along.z, along.x, along.y);
    vec3 third = vec3(along.y, along.z, along.x);
    vec3 diagonal = ((direction & 2u) != 0u ? second + third : second - third) * facing;
    vec3 u = is_diagonal ? diagonal : (backward ? third : second);
    vec3 v = is_diagonal ? along : (backward ? second : third);
    vec3 origin = is_diagonal ? max(-u, vec3(0.0f)) : along * (is_middle ? 0.5f : (backward ? 0.0f : 1.0f));
    if (cuts_corner) {
        uint which = direction - 24u;
        vec3 tip = vec3(float(which >> 1u & 1u), float(which >> 2u & 1u), float(which >> 3u));
        vec3 away = tip * 2.0f - 1.0f;
        u = vec3(-away.z, 0.0f, away.x) * away.y * facing;
        v = vec3(away.x, -2.0f * away.y, away.z);
        origin = vec3(max(-u.x, 0.0f), tip.y, max(-u.z, 0.0f));
    }
    vec3 unit_u = is_diagonal || cuts_corner ? u * 0.70710678f : u;
    vec3 unit_v = cuts_corner ? v * 0.40824829f : v;

    // As Outline::corners has it. A whole face is six eighths from the first, which gives the same four points.
    bool partial = face.x >> 31u != 0u;
    uint width = face.x >> 15u & 31u;
    uint first = partial ? width & 7u : 0u;
    uint count = partial ? (width >> 3u) + 1u : 6u;
    uint point = min(corner == 0u ? first : (first & 6u) + 2u * corner, first + count);
    bool at_centre = count < 4u && (corner == 3u || (corner == 2u && (first & 6u) + 2u >= first + count));
    uint index = (at_centre ? first : point) >> 1u & 3u;
    uint across = at_centre ? index ^ 2u : (point + 1u) >> 1u & 3u;
    vec2 unit_at = (frame_corner(index) + frame_corner(across)) * 0.5f;
    float cells = float(face.x >> 20u & 31u) + 1.0f;
    vec2 at = unit_at * (!partial ? vec2(float(width) + 1.0f, cells)
                                  : ((width & 27u) == 27u ? vec2(cells, 1.0f) : vec2(1.0f, cells)));
    if (cuts_corner) index = across;

    // Growing about the centre of a circle inside it moves every edge out by that much or more.
    vec2 middle = from_centre(first + (count == 4u ? 2u : 1u));
    vec2 centre = count == 1u ? (middle + from_centre(first)) / 3.0f
                              : middle * (!partial ? 0.0f : (count == 4u ? 0.41421356f : 0.58578644f));
    float radius = !partial ? 0.5f : (count == 1u ? 0.117f : ((width & 25u) == 24u ? 0.29289322f : 0.20710678f));
    vec2 outward = (unit_at - 0.5f - centre) / radius;

    bool sideways = (face.y >> 15u & 1u) != 0u;
    float flip = (face.y >> 16u & 1u) != 0u ? -1.0f : 1.0f;
    uint occlusion = (face.y >> (20u + 3u * index) & 7u) + (face.y >> (20u + 3u * across) & 7u);

    FaceVertex vertex;
    vertex.position = vec3(float(face.x & 31u), float(face.x >> 10u & 31u), float(face.x >> 5u & 31u)) + origin +
                      at.x * u + at.y * v;
    vertex.normal = cross(unit_u, unit_v);
    vertex.tangent = (sideways ? v : unit_u) * flip;
    vertex.outward = outward.x * (partial ? u : unit_u) + outward.y * v;
    vertex.uv = (sideways ? vec2(at.y, at.x) : vec2(at.x, cuts_corner ? -2.0f * at.y : -at.y)) * flip;
    vertex.ambient = 1.0f - float(occlusion) * 0.055f;
    vertex.light = (corner_light(light, index) + corner_light(light, across)) * 0.5f;
    vertex.material = face.y & 4095u;
    vertex.role = face.y >> 12u & 7u;
    return vertex;
}
