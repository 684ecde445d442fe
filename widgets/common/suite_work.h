#pragma once

#include "core/compare/suite.h"
#include "core/pages/fact_page.h"
#include "widgets/common/job.h"

namespace asmheat {

/// Shows the page of the runs as soon as it has their scores, and again as the reasons are worked out.
void workOutSuite(Job& job, std::vector<SuiteRun> runs, std::function<void(FactPage)> show);

} // namespace asmheat
