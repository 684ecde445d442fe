#include "core/profile/diagnose.h"

#include "core/profile/missing_code.h"
#include "core/support/text.h"

#include <algorithm>

namespace asmheat {

namespace {

QString printed(const Profile& profile, double value)
{
    const int decimals = static_cast<int>(std::lround(-std::log10(profile.resolution)));
    return fixed(value, decimals) + (profile.counts == Counts::Percent ? u"%"_s : QString());
}

QString hiddenHeatRemedy(const Profile& profile)
{
    const auto hasSaved = [&profile](QStringView suffix) {
        return std::ranges::any_of(profile.savedPaths, [suffix](const QString& path) { return path.endsWith(suffix); });
    };
    const QString advice = hasSaved(u".log") && hasSaved(u".perf")
                               ? u"Add the .log and .perf files that this run saved, or put them beside the log,"_s
                               : u"Record with -prof 'perfasm:saveLog=true;savePerf=true' and add both files"_s;
    return u"without hsdis, JMH shows only the samples on the start of a hex line. %1 to see them all."_s.arg(advice);
}

QString titleOf(const Region& region)
{
    return region.rank ? u"Region %1"_s.arg(*region.rank) : u"The listing"_s;
}

void diagnoseRegion(std::vector<Message>& messages, const Profile& profile, const Region& region)
{
    const auto add = [&](Level level, const QString& text) {
        messages.push_back({level, region.line, titleOf(region) + text});
    };
    if (region.isCut && region.body != RegionBody::Empty) {
        const int lastLine = region.instructions.empty() ? region.line : region.instructions.back().line;
        add(Level::Warning, u" breaks off after line %1, before its total."_s.arg(lastLine));
    }
    const auto explanation = explainRegion(profile, region);
    if (explanation && region.rank)
        add(region.body == RegionBody::Native ? Level::Note : Level::Warning, u": "_s + explanation->text());
    if (auto message = checkTotal(profile, region))
        messages.push_back(std::move(*message));
    if (region.uncertainValues > 0) {
        add(Level::Note, u" lost its columns, and its total does not settle the event of %1, marked with ?."_s.arg(
                             counted(region.uncertainValues, u"value")));
    }
}

void diagnoseTable(std::vector<Message>& messages, const Profile& profile)
{
    const SummaryTable& table = profile.hottestRegions;
    for (const Region& region : profile.regions) {
        const int row = region.rank.value_or(0) - 1;
        if (row < 0 || row >= countOf(table.labels) || region.total.empty())
            continue;
        const double listed = table.heat.at(row, 0).value_or(0);
        if (std::abs(listed - valueOf(region.total)) > profile.resolution) {
            messages.push_back(
                {.line = region.line,
                 .text = u"%1 has a total of %2, but Hottest Regions lists it with %3."_s.arg(
                     titleOf(region), printed(profile, valueOf(region.total)), printed(profile, listed))});
        }
    }
}

void diagnoseProfile(std::vector<Message>& messages, const Profile& profile)
{
    std::ranges::copy(profile.warnings, std::back_inserter(messages));
    for (const Region& region : profile.regions)
        diagnoseRegion(messages, profile, region);
    const auto& regions = profile.regions;
    if (profile.hottestRegions.labels.empty() && !regions.empty() && !regions.front().rank &&
        std::ranges::any_of(regions, &Region::hidesHeat))
        messages.push_back({.line = profile.line,
                            .text = u"The code was decoded from hex, and most of its heat is invisible: "_s +
                                    hiddenHeatRemedy(profile)});
    diagnoseTable(messages, profile);
}

} // namespace

std::optional<Message> checkTotal(const Profile& profile, const Region& region)
{
    // Samples between printed addresses are shown nowhere, and margins carry a neighbour's: a little is normal.
    constexpr double toleratedShare = 0.05;
    if (region.body != RegionBody::Instructions || region.total.empty())
        return std::nullopt;
    const double total = valueOf(region.total);
    const double sum = valueOf(region.heatOfLines());
    const double rounding = profile.counts == Counts::Raw ? 0 : profile.resolution * countOf(region.instructions) / 2;
    if (std::abs(sum - total) <= total * toleratedShare + rounding)
        return std::nullopt;
    const bool isShort = sum < total;
    if (isShort && region.hidesHeat) {
        return Message{Level::Warning, region.line,
                       u"%1 was decoded from hex, and shows only %2 of its %3: %4"_s.arg(
                           titleOf(region), printed(profile, sum), printed(profile, total), hiddenHeatRemedy(profile))};
    }
    return Message{isShort ? Level::Warning : Level::Note, region.line,
                   u"%1 has a total of %2, but its lines add up to %3: %4."_s.arg(
                       titleOf(region), printed(profile, total), printed(profile, sum),
                       isShort ? u"lines were cut out, or samples fell between the printed addresses"_s
                               : u"its margins carry a neighbour's heat"_s)};
}

std::vector<Message> diagnose(const Log& log)
{
    std::vector<Message> messages;
    for (const Benchmark& benchmark : log.benchmarks) {
        if (const auto explanation = explainBenchmark(benchmark))
            messages.push_back({.line = benchmark.line, .text = explanation->text()});
        if (benchmark.score && !benchmark.score->value) {
            messages.push_back({Level::Note, benchmark.line,
                                u"The score is too small for its unit, so JMH printed only “%1”. Record with a smaller "
                                "one, such as -tu us."_s.arg(toText(benchmark.score->text))});
        }
        for (const Fork& fork : benchmark.forks) {
            if (fork.profile)
                diagnoseProfile(messages, *fork.profile);
        }
    }
    return messages;
}

} // namespace asmheat
