#include <glm/gtc/matrix_transform.hpp>

#include "assets/skeleton.hpp"
#include "support/gltf.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

/// In centimetres and degrees, with Z up. Each is the child of the one before.
struct Bone {
    std::string name;
    Vec3 translation, pre_rotation, pivot;
    Vec3 swing;  ///< How far the clip turns it.
};

const std::vector<Bone> figure{{"hips", {0, 0, 95}, {90, 0, 10}, {2, 1, -3}, {0, 50, 0}},
                               {"spine", {0, 25, 0}, {0, 20, 0}, {}, {30, 15, -20}},
                               {"neck", {0, 35, 2}, {-15, 0, 30}, {0, 6, 4}, {0, 0, 70}},
                               {"head", {0, 25, 0}, {}, {}, {}}};
constexpr int keys = 16;

Vec3 rotation_at(const Bone& bone, float time) {
    return bone.swing * time;
}

Vec3 translation_at(const Bone& bone, float time) {
    return bone.translation + Vec3(bone.name == "hips" ? 40 * time : 0, 0, 0);
}

/// By FBX's formula, then in metres with Y up.
JointPose pose_at(const Bone& bone, float time) {
    const auto moved = [](const Vec3& by) { return glm::translate(Mat4(1), by / 100.0f); };
    const auto turned = [](const Vec3& by) { return glm::mat4_cast(Quat(glm::radians(by))); };
    return JointPose::from_matrix(turned({bone.name == "hips" ? -90 : 0, 0, 0}) * moved(translation_at(bone, time)) *
                                  moved(bone.pivot) * turned(bone.pre_rotation) * turned(rotation_at(bone, time)) *
                                  moved(-bone.pivot));
}

void write_gltf(const Scratch& folder) {
    GltfWriter gltf;
    std::vector<float> times;
    for (int i = 0; i <= 30; ++i) times.push_back(i / 30.0f);
    gltf.floats("SCALAR", times);
    std::vector<std::string> nodes, samplers, channels;
    for (const Bone& bone : figure) {
        std::vector<float> places, turns;
        for (const float time : times) {
            const auto [p, r, s] = pose_at(bone, time);
            places.insert(places.end(), {p.x, p.y, p.z});
            turns.insert(turns.end(), {r.x, r.y, r.z, r.w});
        }
        for (const auto& [path, output] :
             {std::pair{"translation", gltf.floats("VEC3", places)}, {"rotation", gltf.floats("VEC4", turns)}}) {
            channels.push_back(fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})",
                                           samplers.size(), nodes.size(), path));
            samplers.push_back(fmt::format(R"({{"input": 0, "output": {}}})", output));
        }
        nodes.push_back(fmt::format(R"({{"name": "{}", "children": [{}]}})", bone.name, nodes.size() + 1));
    }
    gltf.write(folder, "figure",
               fmt::format(R"("scenes": [{{"nodes": [0]}}], "nodes": [{}, {{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": {}}}}}]}}],
        "animations": [{{"name": "sway", "samplers": [{}], "channels": [{}]}}])",
                           fmt::join(nodes, ","), gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}),
                           fmt::join(samplers, ","), fmt::join(channels, ",")));
}

struct FbxText {
    std::string objects, links;
    int next_id = 1000;

    int add(std::string_view kind, std::string_view name, std::string_view type, std::string_view body, int parent,
            std::string_view slot = {}) {
        objects += fmt::format("{}: {}, \"{}\", \"{}\" {{\n{}\n}}\n", kind, ++next_id, name, type, body);
        if (parent >= 0)
            links += slot.empty() ? fmt::format("C: \"OO\",{},{}\n", next_id, parent)
                                  : fmt::format("C: \"OP\",{},{}, \"{}\"\n", next_id, parent, slot);
        return next_id;
    }

    void animate(int layer, int node, std::string_view slot, const Bone& bone, Vec3 (*value_at)(const Bone&, float)) {
        const int curves = add("AnimationCurveNode", "AnimCurveNode::", "", "", node, slot);
        links += fmt::format("C: \"OO\",{},{}\n", curves, layer);
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<std::int64_t> ticks;
            std::vector<float> values;
            for (int key = 0; key < keys; ++key) {
                ticks.push_back(46186158000 * key / (keys - 1));
                values.push_back(value_at(bone, key / (keys - 1.0f))[axis]);
            }
            add("AnimationCurve", "AnimCurve::", "",
                fmt::format("KeyTime: *{0} {{\na: {1}\n}}\nKeyValueFloat: *{0} {{\na: {2}\n}}", keys,
                            fmt::join(ticks, ","), fmt::join(values, ",")),
                curves, fmt::format("d|{}", "XYZ"[axis]));
        }
    }
};

/// With a mesh and no clip, or with a clip and no mesh.
std::string fbx_text(bool with_clip) {
    FbxText fbx;
    int layer = 0, parent = 0;
    if (with_clip) {
        const int take = fbx.add("AnimationStack", "AnimStack::Take 001", "",
                                 "Properties70: {\nP: \"LocalStop\", \"KTime\", \"Time\", \"\",46186158000\n}", -1);
        layer = fbx.add("AnimationLayer", "AnimLayer::Base", "", "", take);
    }
    const auto vector = [](const char* name, const Vec3& v) {
        return fmt::format("P: \"{}\", \"Vector3D\", \"Vector\", \"\",{},{},{}\n", name, v.x, v.y, v.z);
    };
    for (const Bone& bone : figure) {
        const std::string properties = vector("Lcl Translation", bone.translation) +
                                       vector("PreRotation", bone.pre_rotation) + vector("RotationPivot", bone.pivot) +
                                       vector("ScalingPivot", bone.pivot);
        parent = fbx.add("Model", "Model::" + bone.name, "LimbNode",
                         "Properties70: {\nP: \"RotationActive\", \"bool\", \"\", \"\",1\n" + properties + "}", parent);
        if (with_clip && bone.swing != Vec3()) fbx.animate(layer, parent, "Lcl Rotation", bone, rotation_at);
        if (with_clip && bone.name == "hips") fbx.animate(layer, parent, "Lcl Translation", bone, translation_at);
    }
    if (!with_clip)
        fbx.add("Geometry", "Geometry::hat", "Mesh",
                "Vertices: *9 {\na: 0,0,0,100,0,0,0,100,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}",
                fbx.add("Model", "Model::hat", "Mesh", "", parent));
    std::string settings = "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n";
    for (const auto& [name, value] : {std::pair{"UpAxis", 2},
                                      {"UpAxisSign", 1},
                                      {"FrontAxis", 1},
                                      {"FrontAxisSign", -1},
                                      {"CoordAxis", 0},
                                      {"CoordAxisSign", 1}})
        settings += fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", name, value);
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\nProperties70: "
        "{{\n{}}}\n}}\n"
        "Objects: {{\n{}}}\nConnections: {{\n{}}}\n",
        settings, fbx.objects, fbx.links);
}

TEST(RigFormats, AFigureMovesAlikeFromGltfAndFromFbxWithPivotsAndItsClipInAnotherFile) {
    LuaGame game;
    write_gltf(game.folder);
    game.folder.write("figure.fbx", fbx_text(false));
    game.folder.write("sway.fbx", fbx_text(true));
    must(game.load(R"(
        A = scene.spawn { model = { source = "figure.gltf" } }
        B = scene.spawn { model = { source = "figure.fbx", clip_files = { "sway.fbx" } } }
        function Apart(time)
            A.model:pose("sway", time)
            B.model:pose("sway", time)
            local most = (A.model:bounds() - B.model:bounds()):length()
            for _, joint in ipairs { "hips", "spine", "neck", "head" } do
                most = math.max(most, (A.model:joint_position(joint) - B.model:joint_position(joint)):length())
            end
            return most
        end)"));
    EXPECT_NEAR(game.number("B.model:joint_position('head').y"), 1.75, 0.1);
    for (int i = 0; i <= 30; ++i) EXPECT_LT(game.number(fmt::format("Apart({})", i / 30.0)), 0.001) << i;
    EXPECT_GT(game.number("B.model:joint_position('hips').x"), 0.3);
}

}  // namespace
}  // namespace chamfer::test
