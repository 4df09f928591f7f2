#pragma once

#include <sndfile.h>

#include "core/files.hpp"
#include "core/math.hpp"

namespace chamfer {

/// How much of each of an open file's channels goes to the left and to the right. Neither side's gains add up to more
/// than 1, so nothing clips. Empty for mono and plain stereo, which are played as they are.
std::vector<Vec2> stereo_gains(SNDFILE* file, const SF_INFO& info, const Bytes& contents);

}  // namespace chamfer
