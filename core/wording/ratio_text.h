#pragma once

#include "core/profile/time_ratio.h"

namespace asmheat {

/// `B takes 1.77 times as long as A`
QString ratioHeadline(const TimeRatio& ratio, const QString& left, const QString& right);
QString sameJavaHeadline(const QString& left, const QString& right);

/// `1.38 to 1.52`, of the time or, `asSpeed`, of its inverse. Empty without an interval.
QString intervalText(const TimeRatio& ratio, bool asSpeed = false);

/// `95% interval 1.8 to 2.0 · 3 forks a side`, or what the verdict rests on instead.
QString ratioBasisText(const TimeRatio& ratio, const Benchmark& left, const Benchmark& right);

/// `About 8 forks a side would tell.` Empty unless the verdict is unclear, and is of forks.
QString forksToTellText(const TimeRatio& ratio);

} // namespace asmheat
