#pragma once

#include "core/profile/heat_scale.h"

namespace asmheat {

enum class Unit : std::uint8_t { Percent, Samples, Time, Normalised };

/// Words one fork's heat in the unit that the user chose, or in the nearest that the log can give.
class HeatFormat
{
public:
    HeatFormat(const HeatScale& scale, Unit unit);
    HeatFormat(const ForkRef& fork, Unit unit)
        : HeatFormat(HeatScale(fork), unit)
    {
    }

    /// For one side of a comparison. The colours and the unit of time then mean the same on both.
    HeatFormat sharedWith(const HeatFormat& other) const;

    const HeatScale& scale() const { return m_scale; }
    int events() const { return countOf(m_scale.report().events); }
    bool offers(Unit unit, int event = 0) const;
    Unit unitOf(int event) const;

    /// `%`, `samples`, `ns/op`
    QString unitText(int event) const;
    /// `cycles %`
    QString title(int event) const;
    /// `28.80`
    QString number(double printed, int event = 0) const;
    /// `28.80%`, `≈19.2 ns/op`
    QString amount(double printed, int event = 0) const;
    /// `28.80% of cycles`
    QString phrase(double printed, int event = 0) const;
    /// The phrases of all events. Empty where the log has no heat.
    QString phrases(const Heat& heat) const;
    /// `cycle share 0.91 × instruction share`, where both events are there and have enough samples.
    QString shareRatioPhrase(const Heat& heat) const;

    /// Whether it rests on so few samples that its interval spans a factor of seven or more.
    bool isTooSmallToTrust(double printed, int event = 0) const
    {
        return m_scale.samples(printed, event).value_or(5) < 4.5;
    }

    /// From 0 to 1, where 1 is the fork's hottest instruction.
    double intensity(double printed, int event = 0) const;

private:
    HeatScale m_scale;
    Unit m_unit;
    std::vector<double> m_hottest;
    /// It chooses the unit of time.
    double m_longestOperation;
};

/// A unit in which a duration of that size reads well.
struct TimeUnit
{
    TimeUnit(double nanoseconds, bool isOfProgram);
    explicit TimeUnit(const HeatScale& scale);

    /// `ns/op`
    QString name;
    double nanosecondsPerUnit = 1;
    /// Enough to show a thousandth of the duration.
    int decimals = 0;

    QString number(double nanoseconds) const;
};

} // namespace asmheat
