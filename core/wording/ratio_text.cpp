#include "core/wording/ratio_text.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

QString ratioHeadline(const TimeRatio& ratio, const QString& left, const QString& right)
{
    switch (ratio.verdict) {
    case TimeRatio::Verdict::Faster:
        return u"%1 is %2 times as fast as %3"_s.arg(right, factorText(ratio.factor()), left);
    case TimeRatio::Verdict::Slower:
        return u"%1 takes %2 times as long as %3"_s.arg(right, factorText(ratio.factor()), left);
    case TimeRatio::Verdict::Same: return u"%1 is as fast as %2, within 3%"_s.arg(right, left);
    case TimeRatio::Verdict::Unclear: return u"It is unclear whether %1 is faster or slower than %2"_s.arg(right, left);
    }
    Q_UNREACHABLE_RETURN({});
}

QString sameJavaHeadline(const QString& left, const QString& right)
{
    return u"%1 has the same hot Java as %2"_s.arg(right, left);
}

QString intervalText(const TimeRatio& ratio, bool asSpeed)
{
    if (!ratio.interval)
        return {};
    const auto [low, high] =
        asSpeed ? TimeRatio::Interval{1 / ratio.interval->high, 1 / ratio.interval->low} : *ratio.interval;
    // It needs the digits that tell its ends from 1, and from each other.
    const double nearest =
        std::ranges::min({low, high, 1 + high - low}, {}, [](double each) { return std::abs(each - 1); });
    return u"%1 to %2"_s.arg(factorText(low, nearest), factorText(high, nearest));
}

QString ratioBasisText(const TimeRatio& ratio, const Benchmark& left, const Benchmark& right)
{
    const int one = countOf(forkScoresOf(left));
    const int other = countOf(forkScoresOf(right));
    const QString forks =
        one == other ? counted(one, u"fork") + u" a side"_s : u"%1 and %2 forks"_s.arg(one).arg(other);
    QString basis = forks;
    if (ratio.basis == TimeRatio::Basis::Iterations)
        basis = u"by the iterations of these two forks alone"_s;
    else if (ratio.basis == TimeRatio::Basis::ScoreAlone)
        basis = u"a log has its score, but not its forks"_s;
    else if (ratio.basis == TimeRatio::Basis::OneFork)
        basis = (ratio.differs() ? u"it rests on one fork%1"_s : u"one fork%1 cannot tell"_s)
                    .arg(one == other ? u" a side"_s : u" on one side"_s);
    const QString interval = intervalText(ratio, ratio.verdict == TimeRatio::Verdict::Faster);
    return dotted({ratio.differs() ? QString() : factorText(ratio.value) + u" times the time"_s,
                   interval.isEmpty() ? interval : u"95% interval "_s + interval, basis});
}

QString forksToTellText(const TimeRatio& ratio)
{
    if (ratio.verdict != TimeRatio::Verdict::Unclear || ratio.basis >= TimeRatio::Basis::Iterations)
        return {};
    if (!ratio.forksToTell)
        return u"The forks scatter so much that even a hundred a side might not tell."_s;
    return (ratio.interval ? u"About %1 forks a side would tell."_s : u"Try %1 forks a side."_s)
        .arg(*ratio.forksToTell);
}

} // namespace asmheat
