#pragma once

#include "core/code/idioms/idiom.h"

#include <optional>
#include <string_view>

namespace asmheat {

/// The idiom whose slow path a stub of the runtime is, under the name that any JDK gives it: `_new_instance_Java`,
/// `C2 Runtime new_instance` or `fast_new_instance Runtime1 stub`.
std::optional<Idiom> idiomOfStub(std::string_view name);

} // namespace asmheat
