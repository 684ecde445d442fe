#pragma once

#include "core/model/method.h"

#include <QString>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace asmheat {

/// One bytecode of one method.
struct Site
{
    Method method;
    int bci = 0;

    auto operator<=>(const Site&) const = default;
};

/// From the compiled method inwards, through the calls that were inlined.
using SitePath = std::vector<Site>;

/// What the JIT did with a call.
struct CallDecision
{
    enum class Outcome : std::uint8_t { Called, Inlined, Intrinsic };

    struct Receiver
    {
        QString type;
        std::int64_t count = 0;
    };

    Method callee;
    /// Of the callee's bytecode.
    int bytes = 0;
    Outcome outcome = Outcome::Called;
    /// In the JVM's words, such as `hot method too big`. It may be empty.
    QString reason;
    /// The receiver decides at run time which method is called.
    bool isVirtual = false;
    /// How often the call ran while the JVM was profiling it. Only C2 says.
    std::optional<std::int64_t> count;
    /// The commonest types, of which the JVM keeps two.
    std::vector<Receiver> receivers;
};

/// How a branch went while the JVM was profiling it.
struct BranchCounts
{
    double taken = 0;
    double notTaken = 0;

    double shareOfRarerWay() const { return taken + notTaken > 0 ? std::min(taken, notTaken) / (taken + notTaken) : 0; }
};

/// What the JIT wrote down about one bytecode.
struct SiteRecord
{
    /// Several where the receiver is one of two types.
    std::vector<CallDecision> calls;
    std::optional<BranchCounts> branch;
};

/// An allocation or a lock that the JIT proved needless.
struct Elimination
{
    SitePath path;
    /// Of the object. Empty for a lock.
    QString type;

    bool operator==(const Elimination&) const = default;
};

/// The `<task>` of one compilation in HotSpot's log.
struct CompileRecord
{
    std::map<SitePath, SiteRecord> sites;
    std::vector<Elimination> eliminations;
    /// The last call that C2 inlined after parsing. See `false_frames.cpp`.
    std::optional<SitePath> lastLateInline;
};

/// The JVM's reasons for leaving compiled code at each site, with how often it did.
using Deoptimisations = std::map<Site, std::map<QString, int>>;

} // namespace asmheat
