// `draw`, and the images, fonts and shaders of `assets`.
#include "script/api/drawing.hpp"

#include "core/log.hpp"
#include "draw/batch.hpp"
#include "draw/shapes.hpp"
#include "draw/text.hpp"
#include "reflect/json.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/shortcuts.hpp"

namespace chamfer::script {
namespace {

using draw::Painter;
using draw::Rect;
using draw::ShapeOptions;
using Picture = std::variant<std::shared_ptr<Texture>, std::shared_ptr<Sheet>>;
using Words = std::variant<std::string, double>;
using Points = std::vector<std::variant<float, Vec2>>;

struct FontOptions {
    bool smooth = true;
    std::vector<std::shared_ptr<Font>> fallbacks;
    std::optional<bool> shaped;

    static constexpr auto fields() {
        return std::tuple{Field{"smooth", &FontOptions::smooth, "False gives hard edges, for pixel art."},
                          Field{"fallbacks", &FontOptions::fallbacks, "Fonts for the characters that it lacks."},
                          Field{"shaped", &FontOptions::shaped,
                                "Latin gets ligatures and OpenType kerning; by default if game.json names a font."}};
    }
};

struct TargetOptions : Sampling {
    bool keep = false;

    TargetOptions() { mipmaps = false; }
    static constexpr auto fields() {
        return std::tuple_cat(
            Sampling::fields(),
            std::tuple{Field{"keep", &TargetOptions::keep, "Is not cleared when a frame first draws into it."}});
    }
};

struct Transform2d {
    Vec2 position{0};
    Angle angle;
    draw::Scale scale;

    static constexpr auto fields() {
        return std::tuple{Field{"position", &Transform2d::position, "Where 0, 0 goes."},
                          Field{"angle", &Transform2d::angle, "Clockwise."},
                          Field{"scale", &Transform2d::scale, "A number, or one for each axis."}};
    }
};

std::string text_of(Words words) {
    if (const double* number = std::get_if<double>(&words)) return fmt::format("{:.14g}", *number);
    return std::get<std::string>(std::move(words));
}

/// From { x, y, x, y } or { { x, y }, { x, y } }.
Result<std::vector<Vec2>> pairs_of(const Points& given) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (const Vec2* point = std::get_if<Vec2>(&given[i])) {
            points.push_back(*point);
        } else if (i + 1 < given.size() && given[i + 1].index() == 0) {
            points.emplace_back(std::get<float>(given[i]), std::get<float>(given[i + 1]));
            ++i;
        } else {
            return fail(fmt::format("point {} has an x but no y", points.size() + 1));
        }
    }
    return points;
}

constexpr const char* built_in_font = "chamfer/DejaVuSans.ttf";

Result<std::shared_ptr<Font>> load_font(const Parts& parts, const std::optional<std::string>& path, float size,
                                        const FontOptions& options) {
    if (size < 1 || size > 4096) return fail(fmt::format("a font's size is from 1 to 4096, not {}", size));
    std::string name = fmt::format("{} {}", size, options.smooth);
    if (options.shaped) name += *options.shaped ? " shaped" : " unshaped";
    for (const auto& fallback : options.fallbacks) name += "\n" + (fallback ? fallback->source : "");
    const auto adjust = [size, options](Object& asset) -> Result<> {
        auto& font = static_cast<Font&>(asset);
        std::tie(font.size, font.smooth, font.fallbacks) = std::tie(size, options.smooth, options.fallbacks);
        font.shaped = options.shaped;
        return {};
    };
    const std::shared_ptr<Font> usual = path ? nullptr : TRY(parts.painter.default_font());
    return parts.scene.assets.load<Font>(path                    ? *path
                                         : usual->source.empty() ? built_in_font
                                                                 : usual->source,
                                         {name, adjust});
}

/// "font" in game.json. What those lack still comes from the built-in one.
void bind_default_font(Api& api, const Parts& parts) {
    using Fonts = std::vector<std::shared_ptr<Font>>;
    auto& chosen = api.keep<std::variant<std::shared_ptr<Font>, Fonts>>();
    api.setting("font", chosen,
                R"(The default, such as "chamfer/sans.ttf"; or a list of it and those that all text falls back on.)",
                [&chosen, parts]() -> Result<> {
                    Fonts fonts = std::visit([](const auto& given) { return Fonts{given}; }, chosen);
                    std::erase(fonts, nullptr);
                    fonts.push_back(TRY(parts.scene.assets.load<Font>(built_in_font)));
                    Font& usual = *TRY(parts.painter.default_font());
                    usual = *fonts.front();
                    usual.shaped = fonts.size() > 1;
                    usual.fallbacks.assign(fonts.begin() + 1, fonts.end());
                    return {};
                });
}

void bind_assets(Api& api, const Parts& parts) {
    scene::AssetLibrary& assets = parts.scene.assets;
    bind_default_font(api, parts);
    api.module("assets")
        .function("image", "path, sampling", "A PNG, JPEG, TGA, BMP, GIF or WebP file.",
                  [&](const std::string& path, const Sampling& sampling) {
                      if (sampling == Sampling{}) return assets.load<Texture>(path);
                      const auto adjust = [sampling](Object& asset) -> Result<> {
                          static_cast<Texture&>(asset).sampling = sampling;
                          return {};
                      };
                      return assets.load<Texture>(path, {to_json(to_value(sampling)), adjust});
                  })
        .function(
            "font", "path, size, options", "A TTF or OTF file at a size in pixels; with no path, the default.",
            [parts](const std::optional<std::string>& path, std::optional<float> size, const FontOptions& options) {
                return load_font(parts, path, size.value_or(Font().size), options);
            })
        .function("shader", "path", "A GLSL file that defines `vec4 effect(vec2 uv)`, or a surface shader.",
                  [&](const std::string& path) { return assets.load<Shader>(path); });
}

void bind_pictures(Module& module, Painter& painter) {
    module
        .function("clear", "color", "Wipes what has been drawn here; by default to transparent black.",
                  [&](std::optional<Color> color) { painter.clear(color.value_or(Color{0, 0, 0, 0})); })
        .function("image", "image, x, y, options", "An image, a target, or a frame of a sheet.",
                  [&](const Picture& picture, float x, float y, const draw::SpriteOptions& options) -> Result<> {
                      const auto* sheet = std::get_if<1>(&picture);
                      const std::shared_ptr<Texture> image = sheet ? (*sheet)->image : std::get<0>(picture);
                      if (!image) return fail("the image is missing", "give one from assets.image or draw.sheet");
                      return draw::image(painter, image, {x, y}, options, sheet ? &(*sheet)->layout : nullptr);
                  })
        .function("sheet", "image, layout", "Cuts an image into frames.",
                  [](std::shared_ptr<Texture> image, const SheetLayout& layout) -> Result<std::shared_ptr<Sheet>> {
                      TRY(layout.region(image->size(), 1));
                      for (const auto& [name, animation] : layout.animations)
                          for (const int frame : animation.frames) TRY(layout.region(image->size(), frame));
                      auto sheet = std::make_shared<Sheet>();
                      sheet->image = std::move(image);
                      sheet->layout = layout;
                      return sheet;
                  })
        .function("text", "text, x, y, options", "UTF-8 text, from its top left.",
                  [&](Words words, float x, float y, const draw::TextOptions& options) {
                      return draw::text(painter, text_of(std::move(words)), {x, y}, options);
                  })
        .function("measure", "text, options", "The width and height that draw.text would fill.",
                  [&](Words words, const draw::TextOptions& options) {
                      return draw::measure(painter, text_of(std::move(words)), options).transform([](Vec2 size) {
                          return std::tuple(static_cast<std::int64_t>(size.x),
                                            static_cast<std::int64_t>(std::ceil(size.y)));
                      });
                  });
    std::ranges::find(module.functions, "image", &Function::name)->shortcut = {lua::draw_image, &painter};
}

void bind_batches(Api& api, Painter& painter) {
    api.module("draw").function(
        "batch", "image, options", "An empty batch: many sprites of an image or sheet, changed and drawn in bulk.",
        [](const Picture& picture, const draw::BatchOrigin& origin) -> Result<std::shared_ptr<draw::Batch>> {
            const auto* sheet = std::get_if<1>(&picture);
            const std::shared_ptr<Texture> image = sheet ? (*sheet)->image : std::get<0>(picture);
            if (!image) return fail("the image is missing", "give one from assets.image or draw.sheet");
            return std::make_shared<draw::Batch>(image, sheet ? std::optional((*sheet)->layout) : std::nullopt, origin);
        });
    api.methods_of<draw::Batch>().function(
        "draw", "self, x, y, options", "Draws its sprites in order, moved by x and y.",
        [&](draw::Batch& batch, std::optional<float> x, std::optional<float> y, const draw::BatchOptions& options) {
            return batch.draw(painter, {x.value_or(0), y.value_or(0)}, options);
        });
}

void bind_shapes(Module& module, Painter& painter) {
    module
        .function("rectangle", "x, y, width, height, options", "From its top left.",
                  [&](float x, float y, float width, float height, const ShapeOptions& options) {
                      draw::rectangle(painter, Rect::sized({x, y}, {width, height}), options);
                  })
        .function("circle", "x, y, radius, options", "About its middle.",
                  [&](float x, float y, float radius, const ShapeOptions& options) {
                      draw::circle(painter, {x, y}, radius, options);
                  })
        .function("ellipse", "x, y, radius_x, radius_y, options", "About its middle.",
                  [&](float x, float y, float radius_x, float radius_y, const ShapeOptions& options) {
                      draw::ellipse(painter, {x, y}, {radius_x, radius_y}, options);
                  })
        .function("line", "x1, y1, x2, y2, options", "One pixel wide unless `line` says otherwise.",
                  [&](float x1, float y1, float x2, float y2, const ShapeOptions& options) {
                      draw::line(painter, {x1, y1}, {x2, y2}, options);
                  })
        .function("polyline", "points, options", "Lines joined through { x, y, x, y, ... }.",
                  [&](const Points& points, const ShapeOptions& options) -> Result<> {
                      draw::polyline(painter, TRY(pairs_of(points)), options);
                      return {};
                  })
        .function("polygon", "points, options", "A shape with the corners { x, y, x, y, ... }, convex or not.",
                  [&](const Points& points, const ShapeOptions& options) -> Result<> {
                      return draw::polygon(painter, TRY(pairs_of(points)), options);
                  });
}

void bind_scopes(Module& module, Painter& painter) {
    module
        .function("size", "", "The width and height of what is being drawn on: the screen, or a target.",
                  [&] { return std::tuple<int, int>(painter.surface_size().x, painter.surface_size().y); })
        .function("target", "width, height, options", "An image that can be drawn into. It starts transparent.",
                  [](int width, int height, const TargetOptions& options) -> Result<std::shared_ptr<Texture>> {
                      if (std::min(width, height) < 1 || std::max(width, height) > max_image_side)
                          return fail(fmt::format("a target's sides are from 1 to {}", max_image_side));
                      auto target = std::make_shared<Texture>(Texture::target({width, height}, options));
                      target->keeps_contents = options.keep;
                      return target;
                  })
        .function("to", "target, body", "Draws into a target, which a frame's first such call clears.",
                  [&](std::shared_ptr<Texture> target, Callback& body) { return painter.to(target, body_of(body)); })
        .function("hud", "body", "Draws over everything, after the post chain and with no camera.",
                  [&](Callback& body) { return painter.hud(body_of(body)); })
        .function("clip", "x, y, width, height, body", "Draws only inside a box.",
                  [&](float x, float y, float width, float height, Callback& body) {
                      return painter.clipped(Rect::sized({x, y}, {width, height}), body_of(body));
                  })
        .function("transform", "transform, body", "Draws moved, turned and scaled.",
                  [&](const Transform2d& by, Callback& body) {
                      return painter.transformed(draw::Affine::of(by.position, by.angle, by.scale.factors),
                                                 body_of(body));
                  })
        .function("camera", "camera, body", "Draws a 2D world as a camera sees it.",
                  [&](const draw::Camera2d& camera, Callback& body) {
                      return painter.transformed(camera.view(painter.surface_size()), body_of(body));
                  })
        .function("to_world", "camera, x, y", "What a camera shows at a point of the screen, such as the pointer.",
                  [&](const draw::Camera2d& camera, float x, float y) {
                      const Vec2 point = camera.view(painter.surface_size()).inverse()({x, y});
                      return std::tuple(point.x, point.y);
                  })
        .function("to_screen", "camera, x, y", "Where a camera shows a point of the world.",
                  [&](const draw::Camera2d& camera, float x, float y) {
                      const Vec2 point = camera.view(painter.surface_size())({x, y});
                      return std::tuple(point.x, point.y);
                  });
}

void bind_screenshots(Api& api, const Parts& parts) {
    bool& has_warned = api.keep<bool>(false);
    api.module("draw").function(
        "screenshot", "name, image", "Saves this frame, or an image or target, as a PNG in the save folder.",
        [parts, &has_warned](const std::string& name,
                             const std::optional<std::shared_ptr<Texture>>& image) -> Result<> {
            const Path path = TRY(resolve_inside(parts.run.save_folder, name));
            if (extension_of(path) != ".png") return fail(fmt::format("'{}' must end in .png", name));
            if (parts.run.is_drawn)
                parts.painter.canvas.screenshots.push_back({path, image.value_or(nullptr)});
            else if (!std::exchange(has_warned, true))
                log::warning("a headless run draws nothing, so '{}' is not saved; use chamfer render", name);
            return {};
        });
}

}  // namespace

void bind_drawing(Api& api, const Parts& parts) {
    Module& module = api.module("draw", "2D drawing, in the game's pixels from the top left.");
    bind_assets(api, parts);
    bind_pictures(module, parts.painter);
    bind_batches(api, parts.painter);
    bind_shapes(module, parts.painter);
    bind_scopes(module, parts.painter);
    bind_screenshots(api, parts);
    for (const auto bind : {bind_tile_maps, bind_effects, bind_menus, bind_icons, bind_sound}) bind(api, parts);
}

}  // namespace chamfer::script
