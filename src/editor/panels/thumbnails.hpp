#pragma once

#include "assets/texture.hpp"
#include "core/file_watch.hpp"
#include "render/renderer.hpp"

namespace chamfer::editor {

/// Small pictures of a game's files. They are made one at a time, so that the editor keeps answering.
class Thumbnails {
public:
    Thumbnails(Jobs& jobs, Path folder) : jobs_(jobs), folder_(std::move(folder)) {}

    /// Null until it has been made, and for a file that has no picture.
    std::shared_ptr<Texture> of(const std::string& file);
    /// Makes the first that has been asked for since the last call and is missing. False if none was.
    bool make_one();
    void forget_changed();

private:
    Result<Image> photograph(const Path& path);

    struct Entry {
        std::shared_ptr<Texture> texture;
        FileWatch watch;
    };
    Jobs& jobs_;
    Path folder_;
    std::map<std::string, Entry> entries_;
    std::string wanted_;
    std::unique_ptr<render::Renderer> renderer_;  // Its own, since another world would cost the view its meshes.
};

}  // namespace chamfer::editor
