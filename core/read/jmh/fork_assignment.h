#pragma once

#include "core/model/log.h"

namespace asmheat {

/// JMH prints the reports of all forks together, after the last one, and names none of them. This gives each report
/// to its fork where the counts settle that, and else to a fork of its own, without number or score.
///
/// `endsEarly` says that the text ends among the reports, so that those present are the first ones.
/// Returns what the user should be told.
std::optional<Message> assignReports(Benchmark& benchmark, std::vector<Report> reports, bool endsEarly);

/// Absent for none, and where one is too small to print.
std::optional<double> meanOf(const std::vector<Score>& iterations);

/// Sets each fork's score from its iterations.
void scoreForks(Benchmark& benchmark);

} // namespace asmheat
