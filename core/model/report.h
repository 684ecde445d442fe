#pragma once

#include "core/model/message.h"
#include "core/model/region.h"
#include "core/model/samples.h"
#include "core/support/error.h"

#include <QStringList>

#include <map>
#include <memory>

namespace asmheat {

struct Event
{
    /// Empty in a fragment that lacks the legend.
    QString name;
    std::optional<std::int64_t> samples;
    /// What all raw counts come to, where that is not the number of samples: one of a long wait counts for many.
    std::optional<double> weight;
};

/// One of the three summaries that close a report.
struct SummaryTable
{
    /// Of its banner.
    int line = 0;
    /// As printed: `parseTableLabel` reads one.
    LazyList<std::string_view> labels;
    HeatTable heat;
    /// The row `<...other N warm regions...>`.
    int omittedRows = 0;
    Heat omitted;
    Heat total;
};

enum class Capture : std::uint8_t { Processed, Skipped, NoAddressLines };

/// JMH's `perfasm`, and its kin for Windows and macOS.
enum class Profiler : std::uint8_t { Perf, Xperf, DTrace, XcTrace };

struct Log;

/// Where the code of a row of `Hottest Regions` was found in the saved log.
struct RecoveredRow
{
    int region = 0;
    Address hottest = 0;
};

/// One fork's code and heat: what perfasm reported, the listings of plain PrintAssembly output, or a JFR file.
struct Report
{
    int line = 0;
    std::vector<Event> events;
    Counts counts = Counts::Percent;
    /// The unit of the last printed digit of a heat value.
    double resolution = 0.01;
    Capture capture = Capture::Processed;
    Profiler profiler = Profiler::Perf;
    /// JMH says that the profiler counted nothing for the first event.
    bool lacksSamples = false;
    /// Some address lines hold comments, and belong to no instruction.
    bool hasLoneComments = false;
    /// JMH's `hotThreshold`, in percent.
    std::optional<double> threshold;
    std::vector<Region> regions;
    /// Its first rows are the printed regions, by rank.
    SummaryTable hottestRegions;
    SummaryTable hottestMethods;
    SummaryTable sources;
    /// JMH's own.
    std::vector<Message> warnings;

    /// How many different addresses JMH found in HotSpot's log.
    std::optional<int> addressLines;
    /// How long JMH ignored the samples at the start.
    double skippedSeconds = 0;
    /// Where JMH says that it wrote the files of `saveLog` and `savePerf`.
    QStringList savedPaths;
    /// The next fork saved its files under the same names.
    bool lostItsSavedFiles = false;
    std::shared_ptr<const Log> savedLog;
    /// Null unless a profiler walked the stacks. The heat of the regions is then made of these.
    std::shared_ptr<const Samples> samples;
    /// It stands for a fork of a recording, whose samples and code are read when it is looked at.
    bool awaitsSamples = false;
    /// Why the files that a recording has for it cannot be read.
    std::optional<Error> damage;
    /// By row of `hottestRegions`.
    std::map<int, RecoveredRow> recoveredRows;

    bool hasLegend() const { return !events.empty() && events.front().samples; }
};

} // namespace asmheat
