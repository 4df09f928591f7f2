// The materials' looks, as render/terrain/block_looks.cpp packs them: four words for each of a look's seven roles, and
// after them eight for each quad of a model. The 24 rotations stand in the place of air's look.

layout(binding = 5) readonly buffer LookBlock { uvec4 looks[]; };

uint look_of(uint material, uint role) { return 4u * (material * 7u + role); }

// What a corner of a model has that other corners do not.
struct ModelCorner {
    vec3 color;
    float height;  // In its model.
    uint dice;     // Of its cell.
    bool is_plant;
    bool is_turned_away;
};

vec3 toward_viewer(vec3 offset) {
    mat4 clip = view.clip_from_offset;
    return view.pixel_angle > 0.0 ? -offset : vec3(clip[0].z, clip[1].z, clip[2].z);
}

FaceVertex model_vertex(uvec4 face, uint corner, vec4 chunk, out ModelCorner more) {
    FaceVertex vertex;
    vertex.material = face.y & 4095u;
    vertex.role = face.y >> 12u & 7u;
    uint look = look_of(vertex.material, vertex.role);
    uvec2 quads = looks[look + 3u].xy;
    // A mesh may be older than the table.
    bool is_known = face.y >> 20u < quads.y;
    uint quad = is_known ? quads.x + 8u * (face.y >> 20u) : 0u;
    uvec4 axes = looks[face.x >> 15u & 31u], marks = looks[quad + 1u];
    mat3 turn = mat3(unpackSnorm4x8(axes.x).xyz, unpackSnorm4x8(axes.y).xyz, unpackSnorm4x8(axes.z).xyz);
    vec3 cell = cell_of(face.xy);
    vec3 centre = cell + vec3(0.5, 0.5 + 0.25 * float(face.y >> 15u & 3u), 0.5);
    vec4 tangent = unpackSnorm4x8(marks.w);
    more.is_plant = tangent.w > 0.0;
    more.dice = cell_dice(ivec3(cell));
    if (more.is_plant && (looks[look + 2u].x & mirrors_bit) != 0u) {
        vec4 chance = unpackUnorm4x8(more.dice);
        float c = cos(chance.y * 2.0 * pi), s = sin(chance.y * 2.0 * pi);
        centre += turn * vec3(chance.z - 0.5, 0.0, chance.w - 0.5) * 0.4;
        turn *= mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    }

    vec3 first = uintBitsToFloat(looks[quad].xyz);
    vec3 front = turn * cross(uintBitsToFloat(looks[quad + 2u].xyz) - first, uintBitsToFloat(looks[quad + 4u].xyz) - first);
    bool is_behind = dot(front, toward_viewer(chunk.xyz + centre + turn * (first - 0.5) - view.fraction)) < 0.0;
    // A face with two sides is wound toward whoever looks at it.
    bool flips = is_behind && unpackSnorm4x8(marks.z).w > 0.0;
    more.is_turned_away = is_behind && !flips;
    uint at = quad + 2u * (flips ? (4u - corner) & 3u : corner);
    uvec4 place = looks[at], rest = looks[at + 1u];

    vec3 point = uintBitsToFloat(place.xyz);
    vertex.position = is_known ? centre + turn * (point - 0.5) : cell;
    vertex.normal = turn * unpackSnorm4x8(rest.z).xyz * (flips ? -1.0 : 1.0);
    vertex.tangent = turn * tangent.xyz;
    vertex.outward = vec3(0.0);
    vertex.uv = uintBitsToFloat(rest.xy);
    vertex.ambient = more.is_plant ? mix(0.8, 1.0, point.y) : 1.0;
    vertex.light = corner_light(face.zw, 0u);
    more.color = unpackUnorm4x8(place.w).rgb;
    more.color *= more.color;
    more.height = point.y;
    return vertex;
}
