#include "voxel/export.hpp"

#include "voxel/mesher.hpp"
#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::int64_t max_exported_chunks = 1 << 15;

/// OBJ has no way to quote a name.
std::string as_word(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

ChunkPtr clipped(const ChunkPtr& chunk, const CellBox& local) {
    const CellBox kept = local.intersection(cells_of(IVec3(0)));
    if (kept.empty()) return std::make_shared<Chunk>();
    if (kept.volume() == chunk_cells || chunk->empty()) return chunk;
    std::vector<Cell> cells(chunk_cells);
    kept.each([&](const IVec3& at) { cells[index_of(at)] = chunk->at(at); });
    return std::make_shared<Chunk>(cells);
}

class ObjWriter {
public:
    explicit ObjWriter(std::shared_ptr<const Materials> materials) : materials_(std::move(materials)) {
        for (int direction = 0; direction < direction_count; ++direction) {
            const Vec3 normal = glm::normalize(Vec3(face_frame(direction).toward));
            fmt::format_to(std::back_inserter(points_), "vn {} {} {}\n", normal.x, normal.y, normal.z);
        }
    }

    void add(const ChunkMesh& mesh, const IVec3& origin) {
        for (const Face face : mesh.faces) {
            const ModelQuad* quad = face.is_model() ? quad_of(face, *materials_) : nullptr;
            const int count = !quad                                                    ? face.corner_count()
                              : quad->corners[2].position == quad->corners[3].position ? 3
                                                                                       : 4;
            std::array<std::string, 4> corners;
            for (int corner = 0; corner < count; ++corner) {
                const FaceVertex vertex = any_vertex(face, corner, *materials_);
                const Point position = Point(vertex.position) + Point(origin);
                const float v = (quad ? 1.0f : 0.0f) - vertex.uv.y;
                const std::size_t place = number(positions_, position, "v {} {} {}\n");
                const std::size_t uv = number(uvs_, {vertex.uv.x + 0.0f, v, 0}, "vt {} {}\n");
                corners[corner] = fmt::format(
                    "{}/{}/{}", place, uv,
                    quad ? direction_count + number(normals_, vertex.normal, "vn {} {} {}\n") : face.direction() + 1UZ);
            }
            const BlockLook& look = materials_->look(face.material());
            const LayerSource image = layer_source(look.material.texture, face.role(), look.material.upright);
            std::string& faces = groups_[{face.material(), image.part || look.part >= 0 ? "" : image.path}];
            const std::size_t before = faces.size();
            for (int i = 2; i < count; ++i)
                fmt::format_to(std::back_inserter(faces), "f {} {} {}\n", corners[0], corners[i - 1], corners[i]);
            face_bytes_ += faces.size() - before;
        }
    }

    [[nodiscard]] std::size_t bytes() const { return points_.size() + face_bytes_; }

    Result<> write(const Path& file, const Path& image_folder) {
        const Path library = file.parent_path() / as_word(file.stem().string() + ".mtl");
        std::string obj = fmt::format("mtllib {}\n{}", library.filename().string(), points_), mtl;
        std::set<std::string> names;
        for (const auto& [look, faces] : groups_) {
            const Material& material = materials_->look(look.first).material;
            std::string name = as_word(material.name);
            while (!names.insert(name).second) name += '+';
            obj += fmt::format("usemtl {}\n{}", name, faces);
            const Vec4 color =
                material.color.linear() * (has_images(material.overlay) ? Vec4(1) : material.tint.linear());
            mtl += fmt::format("newmtl {}\nKd {} {} {}\nd {}\n", name, color.r, color.g, color.b, color.a);
            if (!look.second.empty())
                mtl += fmt::format("map_Kd {}\n", resolve_path(image_folder, look.second).string());
        }
        TRY(write_file(file, obj));
        return library == file ? Result<>() : write_file(library, mtl);
    }

private:
    struct PointHash {
        std::size_t operator()(const Point& point) const {
            const std::hash<double> hash;
            return hash(point.x) + 31 * hash(point.y) + 961 * hash(point.z);
        }
    };
    using Numbers = std::unordered_map<Point, std::size_t, PointHash>;

    std::size_t number(Numbers& numbers, const Point& point, fmt::format_string<double, double, double> line) {
        const auto [found, is_new] = numbers.try_emplace(point, numbers.size() + 1);
        if (is_new)
            fmt::format_to(std::back_inserter(points_), line, double{point.x}, double{point.y}, double{point.z});
        return found->second;
    }

    std::shared_ptr<const Materials> materials_;
    Numbers positions_, uvs_, normals_;
    std::string points_;
    std::map<std::pair<MaterialId, std::string>, std::string> groups_;
    std::size_t face_bytes_ = 0;
};

}  // namespace

Result<> export_obj(const World& world, const std::optional<CellBox>& box, const Path& file, const Path& image_folder) {
    const auto too_much = [&] {
        return fail({.file = file, .cause = "this is too much for one file", .remedy = "export a smaller box"});
    };
    std::vector<IVec3> chunks;
    if (box) {
        const glm::dvec3 size = chunks_of(*box).size();
        if (size.x * size.y * size.z > max_exported_chunks) return too_much();
        chunks_of(*box).each([&](const IVec3& chunk) { chunks.push_back(chunk); });
    } else {
        chunks = world.edited_chunks();
    }
    ObjWriter writer(world.materials());
    Mesher mesher;
    for (const IVec3& chunk : chunks) {
        Neighbourhood around = world.neighbourhood(chunk);
        if (box)
            for (const IVec3& offset :
                 {IVec3(0), {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
                ChunkPtr& held = around.chunks[Neighbourhood::slot(offset)];
                held = clipped(held, box->moved(-(chunk + offset) * chunk_size));
            }
        writer.add(mesher.mesh(around, *world.materials()), chunk * chunk_size);
        if (writer.bytes() > max_file_bytes) return too_much();
    }
    return writer.write(file, image_folder);
}

}  // namespace chamfer::voxel
