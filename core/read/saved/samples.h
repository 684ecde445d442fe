#pragma once

#include "core/model/report.h"
#include "core/support/error.h"

namespace asmheat {

/// What `savePerf` writes: every sample of a fork, warm-up included.
struct PerfSamples
{
    struct Sample
    {
        double time = 0;
        Address address = 0;
        /// In `libraries`.
        int library = 0;
    };

    struct OfEvent
    {
        std::string name;
        std::vector<Sample> samples;
    };

    /// In the order of their first samples.
    std::vector<OfEvent> events;
    /// The file names that perf gives for the samples' code, such as `libjvm.so`.
    std::vector<std::string> libraries;
};

bool looksLikeSamples(std::string_view text);
PerfSamples parseSamples(std::string_view text);

/// Puts the samples that JMH counted onto the report's code, or says why they are not that report's.
/// A report that is no report of JMH's takes them all.
Result<void> applySamples(Report& report, const PerfSamples& samples);

} // namespace asmheat
