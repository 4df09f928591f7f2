#include "script/parts.hpp"

namespace chamfer::script {

void bind_characters(Api& /*api*/, const Parts& /*parts*/) {}

}  // namespace chamfer::script
