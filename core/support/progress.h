#pragma once

#include <functional>

namespace asmheat {

/// Long work calls this now and then with the share of it that is done, and gives up once it returns false.
using Progress = std::function<bool(double done)>;

inline bool ignoreProgress(double /*done*/)
{
    return true;
}

/// Maps one step's progress onto its part of the whole.
inline Progress stepOf(const Progress& whole, double from, double to)
{
    return [whole, from, to](double done) { return whole(from + done * (to - from)); };
}

} // namespace asmheat
