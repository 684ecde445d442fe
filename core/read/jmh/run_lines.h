#pragma once

#include "core/model/log.h"

#include <span>

// The lines in which JMH describes a run: headers, parameters and scores.
namespace asmheat {

/// By JMH's short name, such as `thrpt`.
std::optional<Mode> modeNamed(std::string_view word);

/// Stores a header such as `# VM version: …` in `setup`, if the line is one.
bool readSetupLine(std::string_view line, Setup& setup);

/// `(cmp = 0.0, size = 64)`. A value may itself hold `, x = `: only the `names` from the final table settle that.
std::vector<Parameter> parseParameters(std::string_view text, std::span<const std::string_view> names = {});

/// The parameter names in the header of the final table, if the line is that header.
std::optional<std::vector<std::string_view>> parseScoreTableHeader(std::string_view line);

struct ScoreLine
{
    Score score;
    std::string_view unit;
};

/// A score is a time or a rate. A secondary result can have any unit.
enum class Units : std::uint8_t { OfScores, Any };

/// A line that ends in `66.501 ±(99.9%) 0.669 ns/op [Average]`. The benchmark's own output may come before it.
std::optional<ScoreLine> parseScoreLine(std::string_view line, Units units = Units::OfScores);

struct ScoreRow
{
    /// JMH leaves out the part of the package that all rows share.
    std::string_view name;
    /// Empty where a value's blanks leave the columns open.
    std::vector<Parameter> parameters;
    Mode mode = Mode::Throughput;
    ScoreLine result;
};

/// `Bench.run  64  avgt  5  66.501 ± 0.669  ns/op`, in a final table with these parameter names.
std::optional<ScoreRow> parseScoreRow(std::string_view line, std::span<const std::string_view> names,
                                      Units units = Units::OfScores);

/// `gc.count` for `Bench.run:·gc.count`. Empty for a primary result, and for a report such as perfasm's.
QString secondaryNameIn(std::string_view label);

/// The asm profiler that `# Preparing profilers: …` or `# Processing profiler results: …` names.
std::optional<Profiler> profilerNamedIn(std::string_view line);

} // namespace asmheat
