#include "core/compare/verdict.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

QString onlyIn(const QString& options, const QString& others)
{
    QStringList own = options.split(u' ', Qt::SkipEmptyParts);
    const QStringList theirs = others.split(u' ');
    own.removeIf([&theirs](const QString& option) { return theirs.contains(option); });
    return own.join(u' ');
}

std::vector<SetupChange> setupChangesOf(const Benchmark& left, const Benchmark& right)
{
    using enum SetupChange::Aspect;
    std::vector<SetupChange> changes;
    const auto add = [&changes](SetupChange::Aspect aspect, const QString& from, const QString& to) {
        // Only the lists may be empty. Anything else that is empty is not stated.
        if (from != to && (aspect <= Parameters || (!from.isEmpty() && !to.isEmpty())))
            changes.push_back({aspect, {from, to}});
    };
    const auto addList = [&add](SetupChange::Aspect aspect, const QString& from, const QString& to) {
        add(aspect, onlyIn(from, to), onlyIn(to, from));
    };
    if (!classAndMethodOf(left).isEmpty() && !classAndMethodOf(right).isEmpty())
        add(Name, classAndMethodOf(left), classAndMethodOf(right));
    if (left.name.isEmpty() || right.name.isEmpty())
        return changes; // A fragment does not say how it ran.
    const Setup& one = left.setup;
    const Setup& other = right.setup;
    const bool isOneProduct = one.vmVersion.section(u',', 1, 1) == other.vmVersion.section(u',', 1, 1);
    const auto releaseOf = [isOneProduct](const Setup& setup) {
        return setup.vmVersion.section(u',', 0, isOneProduct ? 0 : 1);
    };
    // The arguments of a launcher name its temporary files.
    if (left.program && right.program && !left.program->mainClass.isEmpty())
        addList(Parameters, left.program->jvm.command, right.program->jvm.command);
    if ((!one.vmInvoker.isEmpty() && !other.vmInvoker.isEmpty()) || (left.program && right.program))
        addList(Flags, one.vmOptions, other.vmOptions);
    addList(Parameters, parametersText(left), parametersText(right));
    if (releaseOf(one) != releaseOf(other))
        add(Jvm, releaseOf(one), releaseOf(other));
    else if (one.vmVersion != other.vmVersion)
        add(Jvm, one.vmVersion.section(u", "_s, 1), other.vmVersion.section(u", "_s, 1));
    else
        add(Jvm, one.vmInvoker, other.vmInvoker);
    add(ScoreMode, modeText(left), modeText(right));
    if (one.threads && other.threads)
        add(Threads, QString::number(*one.threads), QString::number(*other.threads));
    add(Jmh, one.jmhVersion, other.jmhVersion);
    add(Blackholes, one.blackholeMode, other.blackholeMode);
    return changes;
}

std::optional<TimeRatio> ratioOf(const Comparison& comparison)
{
    const ForkRef& left = comparison.left.fork;
    const ForkRef& right = comparison.right.fork;
    if (const HeatScale one(left), other(right); one.isOfProgram() && one.isComparableInTime(other))
        return timeRatioOfRuns(one.nanosecondsPerOperation().value_or(1), other.nanosecondsPerOperation().value_or(1));
    return comparison.isOfBenchmarks() ? timeRatioOf(left.benchmark(), right.benchmark())
                                       : timeRatioOf(left.benchmark(), left.fork(), right.benchmark(), right.fork());
}

std::optional<MissingCode> missingCodeOf(const Side& side)
{
    auto missing = whyNoCode(side.fork);
    for (const Region& region : side.fork.report().regions) {
        if (!missing && (region.body != RegionBody::Native || side.compilations.empty()))
            missing = whyNoCode(side.fork.report(), region);
    }
    return missing;
}

} // namespace

Verdict verdictOf(const Comparison& comparison)
{
    return {.ratio = ratioOf(comparison),
            .code = codeChangesOf(comparison),
            .setup = setupChangesOf(comparison.left.fork.benchmark(), comparison.right.fork.benchmark()),
            .missing = {missingCodeOf(comparison.left), missingCodeOf(comparison.right)}};
}

} // namespace asmheat
