#pragma once

namespace asmheat {

/// One lambda per alternative, for `std::visit`.
template<typename... Cases>
struct Overloaded : Cases...
{
    using Cases::operator()...;
};

} // namespace asmheat
