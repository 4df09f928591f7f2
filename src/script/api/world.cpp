#include "script/parts.hpp"

namespace chamfer::script {

void bind_world(Api& /*api*/, const Parts& /*parts*/) {}

}  // namespace chamfer::script
