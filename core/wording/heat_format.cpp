#include "core/wording/heat_format.h"

#include "core/support/text.h"
#include "core/wording/names.h"

#include <array>

namespace asmheat {

TimeUnit::TimeUnit(const HeatScale& scale)
    : TimeUnit(scale.nanosecondsPerOperation().value_or(1), scale.isOfProgram())
{
}

TimeUnit::TimeUnit(double nanoseconds, bool isOfProgram)
{
    if (isOfProgram) {
        name = u"s"_s;
        nanosecondsPerUnit = 1e9;
        decimals = nanoseconds < 1e10 ? 3 : 2;
        return;
    }
    for (const auto unit : {"ns/op"_L1, "us/op"_L1, "ms/op"_L1, "s/op"_L1}) {
        name = unit;
        if (nanoseconds < 10'000 * nanosecondsPerUnit || unit == "s/op"_L1)
            break;
        nanosecondsPerUnit *= 1000;
    }
    const double value = std::max(nanoseconds / nanosecondsPerUnit, 1e-3);
    decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(value))), 0, 4);
}

QString TimeUnit::number(double nanoseconds) const
{
    return fixed(nanoseconds / nanosecondsPerUnit, decimals);
}

HeatFormat::HeatFormat(const HeatScale& scale, Unit unit)
    : m_scale(scale)
    , m_unit(unit)
    , m_hottest(events())
    , m_longestOperation(scale.nanosecondsPerOperation().value_or(0))
{
    // In a flat profile the hottest instruction is still not hot.
    constexpr double leastHottestPercent = 4;
    for (const int event : indicesOf(m_hottest)) {
        m_hottest[event] =
            m_scale.percent(1, event).transform([](double one) { return leastHottestPercent / one; }).value_or(0);
        for (const Region& region : m_scale.report().regions) {
            for (const int row : indicesOf(region.instructions))
                m_hottest[event] = std::max(m_hottest[event], region.heat.at(row, event).value_or(0));
        }
    }
}

bool HeatFormat::offers(Unit unit, int event) const
{
    switch (unit) {
    case Unit::Percent: return m_scale.percent(1, event).has_value();
    case Unit::Samples: return m_scale.samples(1, event).has_value();
    case Unit::Time: return m_scale.nanoseconds(1, event).has_value();
    case Unit::Normalised: return m_scale.report().counts == Counts::Normalised;
    }
    return false;
}

Unit HeatFormat::unitOf(int event) const
{
    for (const Unit unit : {m_unit, Unit::Percent, Unit::Samples, Unit::Normalised}) {
        if (offers(unit, event))
            return unit;
    }
    return Unit::Percent;
}

QString HeatFormat::unitText(int event) const
{
    switch (unitOf(event)) {
    case Unit::Percent: return u"%"_s;
    case Unit::Samples: return u"samples"_s;
    case Unit::Time: return TimeUnit(m_longestOperation, m_scale.isOfProgram()).name;
    case Unit::Normalised: return u"per 100 ops"_s;
    }
    return {};
}

QString HeatFormat::title(int event) const
{
    const QString name = eventName(m_scale.report(), event).replace("instructions"_L1, "instr."_L1);
    switch (unitOf(event)) {
    case Unit::Samples: return m_scale.report().counts == Counts::Raw ? name : u"≈ "_s + name;
    case Unit::Time: return u"≈ "_s + unitText(event);
    case Unit::Percent:
    case Unit::Normalised: break;
    }
    return name + u' ' + unitText(event);
}

QString HeatFormat::number(double printed, int event) const
{
    switch (unitOf(event)) {
    case Unit::Percent: return fixed(m_scale.percent(printed, event).value_or(printed), 2);
    case Unit::Samples: return grouped(std::llround(m_scale.samples(printed, event).value_or(0)));
    case Unit::Time:
        return TimeUnit(m_longestOperation, m_scale.isOfProgram())
            .number(m_scale.nanoseconds(printed, event).value_or(0));
    case Unit::Normalised: return fixed(printed, 5);
    }
    return {};
}

QString HeatFormat::amount(double printed, int event) const
{
    const Unit unit = unitOf(event);
    if (unit == Unit::Percent)
        return number(printed, event) + u'%';
    const bool isEstimate = unit == Unit::Time || (unit == Unit::Samples && m_scale.report().counts != Counts::Raw);
    return u"%1%2 %3"_s.arg(isEstimate ? u"≈"_s : QString(), number(printed, event), unitText(event));
}

QString HeatFormat::phrase(double printed, int event) const
{
    if (unitOf(event) == Unit::Time || eventName(m_scale.report(), event) == unitText(event))
        return amount(printed, event);
    return u"%1 of %2"_s.arg(amount(printed, event), eventName(m_scale.report(), event));
}

QString HeatFormat::phrases(const Heat& heat) const
{
    QStringList parts;
    for (int event = 0; event < std::min(events(), countOf(heat)); ++event) {
        if (const auto value = heat[event])
            parts << phrase(*value, event);
    }
    return parts.isEmpty() && events() > 0 && !heat.empty() ? u"no samples"_s : dotted(parts);
}

QString HeatFormat::shareRatioPhrase(const Heat& heat) const
{
    const auto ratio = m_scale.cycleToInstructionShare(heat);
    return ratio ? u"cycle share %1 × instruction share"_s.arg(fixed(*ratio, 2)) : QString();
}

double HeatFormat::intensity(double printed, int event) const
{
    // The root spreads the many small values over more of the scale.
    constexpr double exponent = 0.6;
    const double hottest = event < countOf(m_hottest) ? m_hottest[event] : 0;
    return hottest > 0 ? std::pow(std::min(printed / hottest, 1.0), exponent) : 0;
}

HeatFormat HeatFormat::sharedWith(const HeatFormat& other) const
{
    const bool hasTime = m_scale.isComparableInTime(other.m_scale);
    const auto perUnit = [hasTime](const HeatScale& scale) {
        return (hasTime ? scale.nanoseconds(1) : scale.percent(1)).value_or(0);
    };
    HeatFormat shared = *this;
    shared.m_longestOperation = std::max(m_longestOperation, other.m_longestOperation);
    if (perUnit(m_scale) > 0 && !other.m_hottest.empty())
        shared.m_hottest.front() =
            std::max(m_hottest.front(), other.m_hottest.front() * perUnit(other.m_scale) / perUnit(m_scale));
    return shared;
}

} // namespace asmheat
