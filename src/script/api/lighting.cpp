#include "script/parts.hpp"

namespace chamfer::script {

void bind_lighting(Api& /*api*/, const Parts& /*parts*/) {}

}  // namespace chamfer::script
