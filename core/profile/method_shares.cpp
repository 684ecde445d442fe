#include "core/profile/method_shares.h"

#include "core/model/compilation.h"
#include "core/read/jmh/origin.h"
#include "core/read/jmh/tier.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// What a table's row and a region have in common if they are of one compilation.
auto compilationKey(const Origin& origin)
{
    return std::tuple(origin.method, origin.compileId ? origin.compileId : origin.version,
                      origin.method.isNamed() ? QString() : origin.source);
}

/// Old versions of JMH print `vfprintf (libc.so.6)`.
Origin withSource(Origin origin)
{
    const QString& name = origin.method.printed();
    if (const qsizetype open = name.lastIndexOf(" ("_L1); origin.source.isEmpty() && open > 0 && name.endsWith(u')'))
        return withTier({.source = name.sliced(open + 2).chopped(1), .method = Method(name.first(open))});
    return origin;
}

struct ShareList
{
    std::vector<MethodShare> all;
    std::map<decltype(compilationKey({})), std::vector<int>> byKey;

    void add(const Origin& origin, double heat, std::vector<int> regions = {})
    {
        byKey[compilationKey(origin)].push_back(countOf(all));
        all.push_back({origin, heat, std::move(regions)});
    }
};

void addPrintedRegions(ShareList& shares, const Report& report)
{
    const std::vector<Region>& regions = report.regions;
    for (const std::vector<int>& group : groupByCompilation(report)) {
        double printed = 0;
        double recovered = 0;
        for (const int index : group)
            (regions[index].isRecovered ? recovered : printed) += valueOf(regions[index].totalOrSum());
        shares.add(regions[group.front()].origin, std::max(printed, recovered), group);
    }
    for (const int index : indicesOf(regions)) {
        if (!regions[index].instructions.empty())
            continue;
        const auto known = shares.byKey.find(compilationKey(regions[index].origin));
        if (known == shares.byKey.end()) {
            shares.add(regions[index].origin, valueOf(regions[index].total), {index});
            continue;
        }
        MethodShare& share = shares.all[known->second.front()];
        share.heat += regions[share.regions.back()].isRecovered ? 0 : valueOf(regions[index].total);
        share.regions.push_back(index);
    }
}

/// For code that the table does not name. If that is hot enough for a row, it is within one that has no name.
void takeFromUnnamed(ShareList& shares, MethodShare& share, const SummaryTable& table,
                     const std::vector<int>& unnamedRows)
{
    const auto row = std::ranges::find_if(unnamedRows, [&](int index) {
        return shares.all[index].origin.tier == Tier::Unknown && shares.all[index].heat >= share.heat;
    });
    if (row != unnamedRows.end() && share.heat > table.heat.at(countOf(table.labels) - 1, 0))
        shares.all[*row].heat -= share.heat;
    else
        share.isCountedElsewhere = !isCompiled(share.origin.tier);
}

void addTableOfMethods(ShareList& shares, const Report& report)
{
    const SummaryTable& table = report.hottestMethods;
    std::vector<bool> isListed(shares.all.size());
    std::vector<int> unnamedRows;
    for (const int row : indicesOf(table.labels)) {
        const Origin origin = withSource(parseTableLabel(table.labels[row]));
        double rest = table.heat.at(row, 0).value_or(0);
        const std::vector<int> own = shares.byKey[compilationKey(origin)];
        for (const int index : own) {
            rest -= shares.all[index].heat;
            if (index < countOf(isListed))
                isListed[index] = true;
            // A saved log does not say whether a listing is of a stub or of the interpreter.
            if (shares.all[index].origin.source.isEmpty() && !origin.source.isEmpty()) {
                shares.all[index].origin.source = origin.source;
                shares.all[index].origin = withTier(shares.all[index].origin);
            }
        }
        // JMH adds up all code that it has no name for as one method.
        if (own.empty() || (!origin.method.isNamed() && !shares.all[own.front()].origin.stub.isEmpty())) {
            if (!origin.method.isNamed())
                unnamedRows.push_back(countOf(shares.all));
            shares.add(origin, std::max(0.0, rest));
        } else {
            shares.all[own.front()].heat += std::max(0.0, rest);
        }
    }
    for (const int index : indicesOf(isListed)) {
        if (!isListed[index] && !table.labels.empty())
            takeFromUnnamed(shares, shares.all[index], table, unnamedRows);
    }
}

/// For a report that ends before its table of methods.
void addUnprintedRegions(ShareList& shares, const Report& report)
{
    const SummaryTable& table = report.hottestRegions;
    for (const int row : indicesOf(table.labels)) {
        if (std::ranges::contains(report.regions, row + 1, &Region::rank))
            continue;
        const Origin origin = withSource(parseTableLabel(table.labels[row]));
        const double heat = table.heat.at(row, 0).value_or(0);
        if (const std::vector<int>& own = shares.byKey[compilationKey(origin)]; own.empty())
            shares.add(origin, heat);
        else if (!report.savedLog)
            shares.all[own.front()].heat += heat;
    }
}

/// JMH names only twenty functions, which the JVM's formatting is often not among. But Java code writes through one
/// of the JDK's libraries, and logging keeps the JVM itself busy too.
bool onlyTheJvmCanWrite(const ShareList& shares, const Report& report, double writing)
{
    constexpr double leastInJvm = 0.25;
    constexpr double mostInJdk = 0.02;
    double inJvm = 0;
    double inJdk = 0;
    for (const int row : indicesOf(report.sources.labels)) {
        const QString source = toText(report.sources.labels[row]);
        const double heat = report.sources.heat.at(row, 0).value_or(0);
        inJvm += source.contains("libjvm"_L1) ? heat : 0;
        inJdk += containsAny(source, {"libjava"_L1, "libnio"_L1, "libnet"_L1}) ? heat : 0;
    }
    const bool callsWrite = std::ranges::any_of(shares.all, [](const MethodShare& share) {
        return share.origin.tier == Tier::Library && share.origin.method.name().endsWith("write"_L1);
    });
    return callsWrite && inJvm >= leastInJvm * writing && inJdk <= mostInJdk * writing;
}

/// Writing is the JVM's logging where its formatting shows too, or where nothing else can be writing.
void markLogging(ShareList& shares, const Report& report)
{
    constexpr double usualShareOfWriting = 0.1;
    constexpr double mostWritingPerFormatting = 15;
    const auto writes = [](const MethodShare& share) {
        return (share.origin.tier == Tier::Kernel || share.origin.tier == Tier::Library) &&
               containsAny(share.origin.method.name(), {"_write"_L1, "vfprintf"_L1, "syscall"_L1, "_IO_"_L1});
    };
    double all = 0;
    double writing = 0;
    double formatting = 0;
    for (const MethodShare& share : shares.all) {
        all += share.heat;
        writing += writes(share) ? share.heat : 0;
        formatting += share.origin.tier == Tier::Profiler ? share.heat : 0;
    }
    const bool showsFormatting =
        formatting > 0 && writing <= std::max(usualShareOfWriting * all, mostWritingPerFormatting * formatting);
    if (!showsFormatting && !onlyTheJvmCanWrite(shares, report, writing))
        return;
    for (MethodShare& share : shares.all)
        share.origin.tier = writes(share) ? Tier::Profiler : share.origin.tier;
}

void addRestsOfSources(ShareList& shares, const Report& report)
{
    std::map<QString, double> named;
    double all = 0;
    for (const MethodShare& share : shares.all) {
        named[share.origin.source] += share.isCountedElsewhere ? 0 : share.heat;
        all += share.isCountedElsewhere ? 0 : share.heat;
    }
    const SummaryTable& table = report.sources;
    for (const int row : indicesOf(table.labels)) {
        const Origin origin = withTier({.source = toText(table.labels[row]).trimmed()});

        const double rest =
            std::min(table.heat.at(row, 0).value_or(0) - named[origin.source], valueOf(table.total) - all);
        // Old versions of JMH have sources such as `<generated code>`, which no row of methods names.
        if (rest > report.resolution / 2 && !origin.source.startsWith(u'<')) {
            shares.add(origin, rest);
            all += rest;
        }
    }
}

} // namespace

std::vector<MethodShare> methodSharesOf(const Report& report)
{
    ShareList shares;
    addPrintedRegions(shares, report);
    addTableOfMethods(shares, report);
    if (report.hottestMethods.labels.empty())
        addUnprintedRegions(shares, report);
    markLogging(shares, report);
    addRestsOfSources(shares, report);
    std::ranges::stable_sort(shares.all, std::greater(), &MethodShare::heat);
    return std::move(shares.all);
}

Origin originOfRow(const Report& report, const SummaryTable& table, int row)
{
    Origin origin = parseTableLabel(table.labels[row]);
    const auto isBehindRow = [&](const Region& region) {
        if (&table == &report.hottestRegions)
            return region.rank == row + 1;
        // JMH adds up all code that it has no name for as one method.
        constexpr double nearlyAll = 0.95;
        return region.origin == origin && valueOf(region.total) >= nearlyAll * table.heat.at(row, 0).value_or(0);
    };
    if (const auto printed = std::ranges::find_if(report.regions, isBehindRow); printed != report.regions.end())
        origin.stub = printed->origin.stub;
    return withTier(origin);
}

} // namespace asmheat
