#include "import/model/assimp.hpp"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <mutex>

#include "core/log.hpp"
#include "core/text.hpp"
#include "import/byte_view.hpp"
#include "import/model/assimp_loader.hpp"
#include "import/model/fbx.hpp"
#include "import/model/source.hpp"

namespace chamfer::importer {
namespace {

/// Assimp passes over a line of OBJ or MTL that is indented or whose keyword is in capitals, without a word, and
/// miscounts a vertex's numbers if one begins with its point.
Bytes with_tidy_keywords(std::string_view text, bool is_mtl) {
    Bytes tidy;
    tidy.reserve(text.size());
    for (bool goes_on = false, is_vertex = false; !text.empty();) {
        std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
        text.remove_prefix(line.size());
        if (!std::exchange(goes_on, trim(line).ends_with('\\'))) {
            line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
            const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
            is_vertex = !is_mtl && (keyword.starts_with('v') || keyword.starts_with('V'));
            // MTL's short keywords, such as Kd, do have a capital.
            if (!is_mtl || keyword.size() > 2) {
                std::ranges::copy(to_lower(keyword), std::back_inserter(tidy));
                line.remove_prefix(keyword.size());
            }
        }
        for (const char letter : line) {
            if (is_vertex && letter == '.' && (tidy.back() == ' ' || tidy.back() == '\t')) tidy.push_back('0');
            tidy.push_back(letter);
        }
    }
    return tidy;
}

/// A model, or a file that it names, with its text as Assimp takes it.
Result<Bytes> read_model_file(const Path& path) {
    Bytes bytes = TRY(read_bytes(path));
    const std::string extension = extension_of(path);
    if (extension != ".obj" && extension != ".mtl" && extension != ".fbx") return bytes;
    if (ByteView{bytes}.has(0, "\xff\xfe") || ByteView{bytes}.has(0, "\xfe\xff"))
        return fail({.file = path, .cause = "it is UTF-16 text", .remedy = "save it as UTF-8"});
    if (ByteView{bytes}.has(0, "\xef\xbb\xbf")) bytes.erase(bytes.begin(), bytes.begin() + 3);
    if (extension != ".obj" && extension != ".mtl") return bytes;
    return with_tidy_keywords({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, extension == ".mtl");
}

struct OpenFile : aiFile {
    std::span<const std::uint8_t> bytes;
    std::size_t at = 0;

    explicit OpenFile(const Bytes& contents) : aiFile{}, bytes(contents) {
        ReadProc = [](aiFile* file, char* into, std::size_t size, std::size_t count) {
            OpenFile& self = of(file);
            count = size == 0 ? 0 : std::min(count, (self.bytes.size() - self.at) / size);
            std::ranges::copy(self.bytes.subspan(self.at, size * count), into);
            self.at += size * count;
            return count;
        };
        TellProc = [](aiFile* file) { return of(file).at; };
        FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); };
        SeekProc = [](aiFile* file, std::size_t offset, aiOrigin origin) {
            OpenFile& self = of(file);
            const std::size_t to =
                origin == aiOrigin_END ? self.bytes.size() - offset : offset + (origin == aiOrigin_CUR ? self.at : 0);
            if (to > self.bytes.size()) return aiReturn_FAILURE;
            self.at = to;
            return aiReturn_SUCCESS;
        };
    }

    static OpenFile& of(aiFile* file) { return *static_cast<OpenFile*>(file); }
};

/// Gives Assimp the model from memory, and the files that it names through core, so that they are watched.
class Files : public aiFileIO {
public:
    Files(Path folder, std::string own_name, Bytes bytes) : folder_(std::move(folder)) {
        files_[std::move(own_name)] = std::move(bytes);
        OpenProc = [](aiFileIO* self, const char* name, const char*) { return static_cast<Files*>(self)->open(name); };
        CloseProc = [](aiFileIO*, aiFile* file) { delete static_cast<OpenFile*>(file); };
    }

    std::optional<Error> first_fault;

private:
    aiFile* open(const char* name) {
        if (!files_.contains(name)) {
            Result<Bytes> bytes = read_model_file(resolve_path(folder_, name));
            if (!bytes && !first_fault) first_fault = bytes.error();
            if (!bytes) return nullptr;
            if (first_fault && Path(first_fault->file).extension() == Path(name).extension()) first_fault.reset();
            files_[name] = *std::move(bytes);
        }
        return new OpenFile(files_[name]);
    }

    Path folder_;
    std::map<std::string, Bytes> files_;
};

Vertex vertex_of(const aiMesh& from, unsigned i, const Material& material, float metres) {
    Vertex vertex{.position = to_vec3(from.mVertices[i]) * metres};
    if (from.HasNormals() && is_sane({to_vec3(from.mNormals[i]), 0})) vertex.normal = to_vec3(from.mNormals[i]);
    const auto uv = [&](unsigned set) {
        if (!from.HasTextureCoords(set)) set = 0;
        return from.HasTextureCoords(set) ? Vec3(from.mTextureCoords[set][i].x, from.mTextureCoords[set][i].y, 1)
                                          : Vec3(0, 1, 1);
    };
    vertex.uv = material.uv_matrix * uv(material.uv_set);
    vertex.second_uv = Material().uv_matrix * uv(material.second_uv_set);
    if (from.HasVertexColors(0))
        vertex.color = {from.mColors[0][i].r, from.mColors[0][i].g, from.mColors[0][i].b, from.mColors[0][i].a};
    return vertex;
}

/// Keeps each vertex's four strongest joints. One with none goes with the joint after the skin's last.
std::vector<VertexSkin> weights_of(const aiMesh& from) {
    std::vector<VertexSkin> skin(from.mNumVertices, {.weights = {}});
    for (unsigned bone = 0; bone < from.mNumBones; ++bone) {
        for (const aiVertexWeight& pull : std::span(from.mBones[bone]->mWeights, from.mBones[bone]->mNumWeights)) {
            VertexSkin& vertex = skin[pull.mVertexId];
            int weakest = 0;
            for (int i = 1; i < 4; ++i) weakest = vertex.weights[i] < vertex.weights[weakest] ? i : weakest;
            if (pull.mWeight > vertex.weights[weakest] && pull.mWeight < 1e6f)
                vertex.joints[weakest] = bone, vertex.weights[weakest] = pull.mWeight;
        }
    }
    for (VertexSkin& vertex : skin) {
        const float total = glm::dot(vertex.weights, Vec4(1));
        vertex = total > 0 ? VertexSkin{vertex.joints, vertex.weights / total}
                           : VertexSkin{{static_cast<std::uint16_t>(from.mNumBones)}};
    }
    return skin;
}

MorphTarget morph_of(const aiMesh& from, const aiAnimMesh& shape, float metres) {
    MorphTarget target{.positions = std::vector<Vec3>(from.mNumVertices)};
    for (unsigned i = 0; i < from.mNumVertices && shape.mNumVertices == from.mNumVertices; ++i) {
        if (shape.HasPositions()) target.positions[i] = to_vec3(shape.mVertices[i] - from.mVertices[i]) * metres;
        if (shape.HasNormals() && from.HasNormals())
            target.normals.push_back(to_vec3(shape.mNormals[i] - from.mNormals[i]));
    }
    return target;
}

/// FBX and OBJ arrive with a vertex for every corner. Assimp's own welding takes no account of joints.
void weld(Mesh& mesh) {
    std::unordered_map<std::string, std::uint32_t> seen;
    std::vector<std::uint32_t> moved_to;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        std::string key(reinterpret_cast<const char*>(&mesh.vertices[i]), sizeof(Vertex));
        if (!mesh.skin.empty()) key.append(reinterpret_cast<const char*>(&mesh.skin[i]), sizeof(VertexSkin));
        moved_to.push_back(seen.try_emplace(std::move(key), seen.size()).first->second);
        mesh.vertices[moved_to[i]] = mesh.vertices[i];
        if (!mesh.skin.empty()) mesh.skin[moved_to[i]] = mesh.skin[i];
    }
    for (std::uint32_t& index : mesh.indices) index = moved_to[index];
    mesh.vertices.resize(seen.size());
    if (!mesh.skin.empty()) mesh.skin.resize(seen.size());
}

/// Null if it has no triangles.
Result<std::shared_ptr<const Mesh>> mesh_of(const ModelSource& source, const aiMesh& from, const Material& material) {
    auto mesh = std::make_shared<Mesh>();
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces))
        if (face.mNumIndices == 3) mesh->indices.insert(mesh->indices.end(), face.mIndices, face.mIndices + 3);
    if (mesh->indices.empty()) return nullptr;
    for (unsigned i = 0; i < from.mNumVertices; ++i) {
        Vertex& vertex = mesh->vertices.emplace_back(vertex_of(from, i, material, source.metres));
        if (!is_sane({vertex.position, 0}))
            return fail(fmt::format("a vertex of the mesh '{}' is not a number", from.mName.C_Str()),
                        "export it again");
        vertex.color = Color{vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a}.linear();
    }
    // Assimp leaves alpha at 0 where a file's colours have none.
    if (std::ranges::all_of(mesh->vertices, [](const Vertex& vertex) { return vertex.color.a == 0; }))
        for (Vertex& vertex : mesh->vertices) vertex.color.a = 1;
    if (from.HasBones()) mesh->skin = weights_of(from);
    for (const aiAnimMesh* shape : std::span(from.mAnimMeshes, from.mNumAnimMeshes))
        mesh->morphs.push_back(morph_of(from, *shape, source.metres));
    if (mesh->morphs.empty()) weld(*mesh);
    mesh->finish();
    return mesh;
}

Result<int> add_skin(const ModelSource& source, const NodeTree& tree, const aiMesh& from, const ModelPart& part,
                     Model& model) {
    Skin skin;
    for (const aiBone* bone : std::span(from.mBones, from.mNumBones)) {
        const auto joint = tree.joints.find(bone->mName.C_Str());
        if (joint == tree.joints.end())
            return fail(fmt::format("the skin of '{}' uses a joint that is not in its scene", from.mName.C_Str()),
                        "export the skeleton with it");
        skin.joints.push_back(joint->second);
        skin.inverse_binds.push_back(to_matrix(bone->mOffsetMatrix, source.metres));
        if (!is_sane(skin.inverse_binds.back() * Vec4(1)))
            return fail(fmt::format("the skin of '{}' holds what is not a number", from.mName.C_Str()),
                        "export it again");
    }
    if (std::ranges::any_of(part.mesh->skin,
                            [&](const VertexSkin& vertex) { return vertex.joints[0] == from.mNumBones; })) {
        skin.joints.push_back(part.joint);
        skin.inverse_binds.emplace_back(1);
    }
    const auto index = std::ranges::find(model.skins, skin) - model.skins.begin();
    if (index == std::ssize(model.skins)) model.skins.push_back(std::move(skin));
    return static_cast<int>(index);
}

Result<> add_parts(const ModelSource& source, const NodeTree& tree, const Materials& materials, Model& model) {
    std::map<unsigned, std::shared_ptr<const Mesh>> meshes;
    const std::vector<MorphWeight>& morphs = tree.skeleton.morphs;
    std::size_t vertices = 0;
    for (int joint = 0; joint < std::ssize(tree.chains); ++joint) {
        const aiNode& node = *tree.chains[joint].back();
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& from = *source.scene.mMeshes[index];
            const Material& material = materials.in_use.at(from.mMaterialIndex);
            if (vertices += from.mNumVertices; vertices > max_model_vertices)
                return fail(fmt::format("it has more than {} vertices", max_model_vertices),
                            "simplify it or split it up");
            if (!meshes.contains(index)) meshes[index] = TRY(mesh_of(source, from, material));
            if (!meshes[index]) continue;
            ModelPart& part = model.parts.emplace_back(meshes[index], material.surface, joint);
            if (from.HasBones()) part.skin = TRY(add_skin(source, tree, from, part, model));
            if (part.mesh->morphs.empty()) continue;
            const auto own = std::ranges::equal_range(morphs, joint, {}, &MorphWeight::joint);
            if (own.size() != part.mesh->morphs.size())
                return fail(fmt::format("the parts of the mesh '{}' have different morph targets", from.mName.C_Str()),
                            "export it again");
            part.first_morph = static_cast<int>(own.begin() - morphs.begin());
        }
    }
    return {};
}

Result<Model> convert(const ModelSource& source) {
    NodeTree tree = TRY(read_nodes(source));
    const Materials materials = read_materials(source);
    Model model;
    model.textures = materials.images;
    model.clips = TRY(read_clips(source, tree));
    TRY(add_parts(source, tree, materials, model));
    if (model.parts.empty() && model.clips.empty()) return fail("it has no triangles and no clips", "export it again");
    std::set<int> skinned;
    for (const aiMesh* mesh : std::span(source.scene.mMeshes, source.scene.mNumMeshes))
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones))
            if (const auto joint = tree.joints.find(bone->mName.C_Str()); joint != tree.joints.end())
                skinned.insert(joint->second);
    model.skinned_joints = static_cast<int>(skinned.size());
    model.skeleton = std::move(tree.skeleton);
    name_joints_apart(model.skeleton, skinned);
    return model;
}

/// FBX counts in multiples of a centimetre.
float metres_in(const aiScene& scene, ModelFormat format) {
    if (format != ModelFormat::fbx) return 1;
    float centimetres = 1;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get("UnitScaleFactor", centimetres);
    return centimetres / 100;
}

/// Assimp would turn only a file that has meshes, and so leave a clip at odds with its model.
Mat4 axes_in(const aiScene& scene, ModelFormat format) {
    if (format != ModelFormat::fbx || scene.mMetaData == nullptr) return {1};
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    Mat3 axes(0);
    for (int row = 0; row < 3; ++row) {
        int axis = row, sign = 1;
        scene.mMetaData->Get(names[row], axis);
        scene.mMetaData->Get(names[row] + "Sign", sign);
        axes[floor_mod(axis, 3)][row] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(axes) != 0 ? Mat4(axes) : Mat4(1);
}

}  // namespace

Result<Model> read_with_assimp(const Path& path) {
    const std::string extension = extension_of(path);
    const ModelFormat format = extension == ".fbx" ? ModelFormat::fbx : ModelFormat::obj;
    Bytes bytes = TRY(read_model_file(path));
    if (bytes.empty()) return fail("the file is empty", "export or copy it again");
    if (format == ModelFormat::fbx) TRY(check_fbx(bytes));
    const std::string name = path.stem().string() + extension;

    TRY(load_assimp());
    Files files(path.parent_path(), name, std::move(bytes));
    const std::unique_ptr<aiPropertyStore, decltype(&aiReleasePropertyStore)> settings(aiCreatePropertyStore(),
                                                                                       aiReleasePropertyStore);
    // Assimp's own folding of pivots leaves them out of clips, so they are kept here and folded in read_nodes.
    for (const char* on : {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION})
        aiSetImportPropertyInteger(settings.get(), on, 1);
    for (const char* off :
         {AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
        aiSetImportPropertyInteger(settings.get(), off, 0);
    static std::mutex last_error;  // Assimp keeps one for all threads.
    const std::scoped_lock lock(last_error);
    const std::unique_ptr<const aiScene, decltype(&aiReleaseImport)> scene(
        aiImportFileExWithProperties(name.c_str(), aiProcess_ValidateDataStructure | aiProcess_Triangulate, &files,
                                     settings.get()),
        aiReleaseImport);
    if (scene == nullptr && files.first_fault)
        return fail("a file that it needs cannot be read: " + files.first_fault->message());
    if (scene == nullptr)
        return fail(fmt::format("it cannot be read as a model ({})", trim(aiGetErrorString())), "export it again");
    if (files.first_fault) log::warning("{}: its materials are plain: {}", path.string(), files.first_fault->message());
    return convert({*scene, path, format, metres_in(*scene, format), axes_in(*scene, format)});
}

}  // namespace chamfer::importer
