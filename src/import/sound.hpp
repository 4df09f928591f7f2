#pragma once

#include "assets/sound.hpp"

namespace chamfer::importer {

/// WAV, Ogg Vorbis, FLAC or MP3, told apart by content.
Result<Sound> read_sound(const Path& path);

}  // namespace chamfer::importer
