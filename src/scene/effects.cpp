// The 2D, pseudo-3D and sound components.
#include "draw/corridor.hpp"
#include "draw/ground.hpp"
#include "draw/pipe.hpp"
#include "draw/scrolling.hpp"
#include "draw/text.hpp"
#include "draw/tile_map.hpp"
#include "scene/add_component.hpp"
#include "scene/flat_components.hpp"

namespace chamfer::scene {
namespace {

using draw::Painter;
using Image = std::shared_ptr<Texture>;

/// Behind what game.draw draws, unless told otherwise.
struct Backdrop : draw::Style {
    Backdrop() { z = -1; }
};

struct Sprite : draw::SpriteOptions {
    Image image;
    std::optional<SheetLayout> sheet;

    Result<> paint(Painter& painter) const {
        if (!image) return {};
        return draw::image(painter, image, {0, 0}, *this, sheet ? &*sheet : nullptr);
    }

    static constexpr std::string_view doc = "A 2D image at the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &Sprite::image, "What it shows."},
                                         Field{"sheet", &Sprite::sheet, "Cuts the image into frames."}},
                              SpriteOptions::fields());
    }
};

struct Label : draw::TextOptions {
    std::string text;

    Result<> paint(Painter& painter) const { return draw::text(painter, text, {0, 0}, *this); }

    static constexpr std::string_view doc = "2D text at the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"text", &Label::text, "What it says."}}, TextOptions::fields());
    }
};

struct TileMapComponent : draw::TileMapOptions {
    std::shared_ptr<TileMap> map;

    TileMapComponent() { z = Backdrop().z; }
    Result<> paint(Painter& painter) const { return map ? draw::tile_map(painter, *map, {0, 0}, *this) : Result<>(); }

    static constexpr std::string_view doc = "A tile map from the entity's x and y.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"map", &TileMapComponent::map, "What it shows."}},
                              TileMapOptions::fields());
    }
};

struct PipeComponent : draw::PipeSettings, Backdrop {
    Image image;
    Vec2 drift{0};

    Result<> paint(Painter& painter) const {
        PipeSettings now = *this;
        now.scroll += Vec2(glm::fract(glm::dvec2(drift) * painter.seconds()));
        if (image) draw::PipeView(now, painter.canvas.size).draw(painter, image, {0, 0}, *this);
        return {};
    }

    static constexpr std::string_view doc = PipeSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &PipeComponent::image, "Its wall."},
                                         Field{"drift", &PipeComponent::drift, "How much it scrolls each second."}},
                              PipeSettings::fields(), Style::fields());
    }
};

struct CorridorComponent : draw::CorridorFlight, Backdrop {
    Result<> paint(Painter& painter) const { return CorridorFlight::paint(painter, *this); }

    static constexpr std::string_view doc = CorridorSettings::doc;
    static constexpr auto fields() { return std::tuple_cat(CorridorFlight::fields(), Style::fields()); }
};

struct GroundComponent : draw::GroundPlane, Backdrop {
    Image image;
    std::shared_ptr<TileMap> map;

    Result<> paint(Painter& painter) {
        if (map) return GroundPlane::paint(painter, map, *this);
        if (image) GroundPlane::paint(painter, image, *this);
        return {};
    }

    static constexpr std::string_view doc = GroundSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &GroundComponent::image, "The floor."},
                                         Field{"map", &GroundComponent::map, "The floor, in place of an image."}},
                              GroundSettings::fields(), Style::fields());
    }
};

struct ParallaxComponent : draw::ParallaxSettings, Backdrop {
    Vec2 scroll{0};

    static constexpr std::string_view doc = "Pictures that scroll at different rates as the 2D camera moves.";
    static constexpr auto fields() {
        return std::tuple_cat(ParallaxSettings::fields(),
                              std::tuple{Field{"scroll", &ParallaxComponent::scroll, "Added to the camera's."}},
                              Style::fields());
    }
};

struct RasterComponent : draw::RasterSettings, Backdrop {
    Image image;

    Result<> paint(Painter& painter) const {
        if (image) RasterSettings::paint(painter, image, {0, 0}, *this);
        return {};
    }

    static constexpr std::string_view doc = RasterSettings::doc;
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"image", &RasterComponent::image, "What it shows."}},
                              RasterSettings::fields(), Style::fields());
    }
};

struct Camera2dComponent {
    float zoom = 1;
    bool active = true;

    static constexpr std::string_view doc =
        "Puts the entity in the middle of the view of sprites, labels and tile maps.";
    static constexpr auto fields() {
        return std::tuple{Field{"zoom", &Camera2dComponent::zoom, "Above 1 enlarges.", {.min = 1e-4, .max = 1e4}},
                          Field{"active", &Camera2dComponent::active, "The first active one is used."}};
    }
};

class CorridorSystem final : public System {
public:
    explicit CorridorSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override {
        for (auto [entity, corridor] : scene_.all<CorridorComponent>()) corridor.update();
        return {};
    }

private:
    Scene& scene_;
};

draw::Affine flat_matrix(const Scene& scene, EntityId entity) {
    const Mat4 matrix = scene.world_matrix(entity);
    return {matrix[0], matrix[1], matrix[3]};
}

template <class Component>
Result<> paint_all(Scene& scene, Painter& painter, const draw::Affine& view) {
    for (const Owned<Component>& owned : scene.all<Component>()) {
        Result<> painted = painter.transformed(view * flat_matrix(scene, owned.entity),
                                               [&] { return owned.component.paint(painter); });
        if (painted) continue;
        painted.error().place = fmt::format("entity {} '{}'", owned.entity.value, scene.info(owned.entity)->name);
        return painted;
    }
    return {};
}

}  // namespace

void add_effects(Scene& scene) {
    add_component<Sprite>(scene, "sprite");
    add_component<Label>(scene, "label");
    add_component<TileMapComponent>(scene, "tilemap");
    add_component<Camera2dComponent>(scene, "camera2d");
    add_component<PipeComponent>(scene, "pipe");
    add_component<CorridorComponent>(scene, "corridor");
    add_component<GroundComponent>(scene, "ground");
    add_component<ParallaxComponent>(scene, "parallax");
    add_component<RasterComponent>(scene, "raster");
    add_component<SoundEmitter>(scene, "sound");
    scene.add_system<CorridorSystem>(scene);
}

draw::Affine flat_view(const Scene& scene, Vec2 screen) {
    for (auto [entity, camera] : scene.all<Camera2dComponent>()) {
        if (!camera.active) continue;
        const draw::Affine placed = flat_matrix(scene, entity);
        return draw::Camera2d{placed.origin, camera.zoom, {std::atan2(placed.x.y, placed.x.x)}}.view(screen);
    }
    return {};
}

std::vector<std::pair<EntityId, draw::Rect>> flat_extents(const Scene& scene, Painter& painter) {
    // Each is drawn in the middle of a surface so large that nothing of it is culled.
    constexpr int middle = 8192;
    Painter probe;
    probe.canvas.size = IVec2(middle * 2);
    probe.load_default_font = [&] { return painter.default_font(); };
    std::multimap<float, std::pair<EntityId, draw::Rect>> by_depth;
    const auto measure = [&](EntityId entity, const auto& component) {
        probe.begin(painter.seconds());
        if (!probe.transformed(draw::Affine::moved(Vec2(middle)), [&] { return component.paint(probe); })) return;
        Bounds box;
        for (const draw::Quad& quad : probe.canvas.game.quads)
            for (const Vec2& corner : quad.corners) box.add({corner - Vec2(middle), 0});
        if (!box.empty()) by_depth.emplace(component.z, std::pair(entity, draw::Rect{box.min, box.max}));
    };
    for (auto [entity, sprite] : scene.all<Sprite>()) measure(entity, sprite);
    for (auto [entity, label] : scene.all<Label>()) measure(entity, label);
    return by_depth | std::views::values | std::ranges::to<std::vector>();
}

Result<> draw_flat_components(Scene& scene, Painter& painter) {
    const Vec2 screen = painter.surface_size();
    const draw::Affine view = flat_view(scene, screen);
    for (auto [entity, parallax] : scene.all<ParallaxComponent>())
        parallax.paint(painter, parallax.scroll + view.inverse()(screen / 2.0f) - screen / 2.0f, parallax);
    // The effects have an eye of their own, so the camera leaves them alone.
    for (const auto paint : {paint_all<RasterComponent>, paint_all<GroundComponent>, paint_all<PipeComponent>,
                             paint_all<CorridorComponent>})
        TRY(paint(scene, painter, {}));
    for (const auto paint : {paint_all<TileMapComponent>, paint_all<Sprite>, paint_all<Label>})
        TRY(paint(scene, painter, view));
    return {};
}

}  // namespace chamfer::scene
