#pragma once

#include "app/commands/console.h"
#include "core/compare/suite.h"
#include "core/rows/comparison_sheet.h"
#include "core/support/text.h"

namespace asmheat {

/// The options that choose a run, benchmark, fork and region. Its functions print their own errors.
class Selector
{
public:
    /// `prefix` is empty, or `vs-` for the other side of a comparison.
    Selector(QCommandLineParser& parser, QString prefix);

    bool isSet() const { return choosesRun() || choosesBenchmark() || choosesCode(); }
    bool choosesRun() const { return has(u"run"_s); }
    bool choosesBenchmark() const { return has(u"benchmark"_s) || has(u"param"_s) || has(u"mode"_s); }
    bool choosesFork() const { return has(u"fork"_s); }
    bool choosesCode() const { return choosesFork() || has(u"region"_s); }
    /// Those of the chosen run, or all.
    OrExit<std::vector<int>> benchmarksOfRun(const Log& log) const;
    /// All that fit, and at least one.
    OrExit<std::vector<int>> benchmarksIn(const Log& log) const;
    /// In the only one of `found` or, of several, in the one that differs least from `like`.
    OrExit<Place> placeAmong(std::vector<int> found, const LogPtr& log, const Benchmark* like = nullptr) const;
    /// With its fork, and with a region only if one was chosen.
    OrExit<Place> placeIn(const LogPtr& log, int benchmark) const;

private:
    QString value(const QString& name) const { return m_parser.value(m_prefix + name); }
    bool has(const QString& name) const { return m_parser.isSet(m_prefix + name); }

    const QCommandLineParser& m_parser;
    QString m_prefix;
};

/// The pairs that `selector` leaves of some logs, or of two runs in one, if that makes a suite: several pairs or runs,
/// with no fork or other side chosen.
OrExit<std::optional<Suite>> chooseSuite(const std::vector<LogPtr>& all, const Selector& selector,
                                         const Selector& other);

OrExit<ComparisonPtr> chooseComparison(const std::vector<LogPtr>& all, const Selector& selector, const Selector& other);

} // namespace asmheat
