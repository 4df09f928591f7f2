#include "script/parts.hpp"

namespace chamfer::script {

void bind_drawing(Api& /*api*/, const Parts& /*parts*/) {}

}  // namespace chamfer::script
