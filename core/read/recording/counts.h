#pragma once

#include "core/model/samples.h"

namespace asmheat {

// The text in which a recording keeps perf's samples: a line `EVENT` for each, and below it lines `ADDRESS SAMPLES`.

QByteArray countersAsText(const std::vector<Samples::Counter>& counters);
std::vector<Samples::Counter> countersInText(std::string_view text);

} // namespace asmheat
