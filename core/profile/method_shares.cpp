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

class ShareSplitter
{
public:
    explicit ShareSplitter(const Report& report)
        : m_report(report)
    {
    }

    std::vector<MethodShare> run() &&
    {
        addRegions();
        addTable();
        if (m_report.hottestMethods.labels.empty())
            addUnprintedRegions();
        markLogging();
        addRestsOfSources();
        std::ranges::stable_sort(m_shares, std::greater(), &MethodShare::heat);
        return std::move(m_shares);
    }

private:
    void add(const Origin& origin, double heat, std::vector<int> regions = {})
    {
        m_byKey[compilationKey(origin)].push_back(countOf(m_shares));
        m_shares.push_back({origin, heat, std::move(regions)});
    }

    void addRegions()
    {
        const std::vector<Region>& regions = m_report.regions;
        for (const std::vector<int>& group : groupByCompilation(m_report)) {
            double printed = 0;
            double recovered = 0;
            for (const int index : group)
                (regions[index].isRecovered ? recovered : printed) += valueOf(regions[index].totalOrSum());
            add(regions[group.front()].origin, std::max(printed, recovered), group);
        }
        for (const int index : indicesOf(regions)) {
            if (!regions[index].instructions.empty())
                continue;
            const auto known = m_byKey.find(compilationKey(regions[index].origin));
            if (known == m_byKey.end()) {
                add(regions[index].origin, valueOf(regions[index].total), {index});
                continue;
            }
            MethodShare& share = m_shares[known->second.front()];
            share.heat += regions[share.regions.back()].isRecovered ? 0 : valueOf(regions[index].total);
            share.regions.push_back(index);
        }
    }

    void addTable()
    {
        const SummaryTable& table = m_report.hottestMethods;
        std::vector<bool> isListed(m_shares.size());
        std::vector<int> unnamedRows;
        for (const int row : indicesOf(table.labels)) {
            const Origin origin = withSource(parseTableLabel(table.labels[row]));
            double rest = table.heat.at(row, 0).value_or(0);
            const std::vector<int> own = m_byKey[compilationKey(origin)];
            for (const int index : own) {
                rest -= m_shares[index].heat;
                if (index < countOf(isListed))
                    isListed[index] = true;
                // A saved log does not say whether a listing is of a stub or of the interpreter.
                if (m_shares[index].origin.source.isEmpty() && !origin.source.isEmpty()) {
                    m_shares[index].origin.source = origin.source;
                    m_shares[index].origin = withTier(m_shares[index].origin);
                }
            }
            // JMH adds up all code that it has no name for as one method.
            if (own.empty() || (!origin.method.isNamed() && !m_shares[own.front()].origin.stub.isEmpty())) {
                if (!origin.method.isNamed())
                    unnamedRows.push_back(countOf(m_shares));
                add(origin, std::max(0.0, rest));
            } else {
                m_shares[own.front()].heat += std::max(0.0, rest);
            }
        }
        for (const int index : indicesOf(isListed)) {
            if (!isListed[index] && !table.labels.empty())
                takeFromUnnamed(m_shares[index], unnamedRows);
        }
    }

    /// For a report that ends before its table of methods.
    void addUnprintedRegions()
    {
        const SummaryTable& table = m_report.hottestRegions;
        for (const int row : indicesOf(table.labels)) {
            if (std::ranges::contains(m_report.regions, row + 1, &Region::rank))
                continue;
            const Origin origin = withSource(parseTableLabel(table.labels[row]));
            const double heat = table.heat.at(row, 0).value_or(0);
            if (const std::vector<int>& own = m_byKey[compilationKey(origin)]; own.empty())
                add(origin, heat);
            else if (!m_report.savedLog)
                m_shares[own.front()].heat += heat;
        }
    }

    /// For code that the table does not name. If that is hot enough for a row, it is within one that has no name.
    void takeFromUnnamed(MethodShare& share, const std::vector<int>& unnamedRows)
    {
        const SummaryTable& table = m_report.hottestMethods;
        const auto row = std::ranges::find_if(unnamedRows, [&](int index) {
            return m_shares[index].origin.tier == Tier::Unknown && m_shares[index].heat >= share.heat;
        });
        if (row != unnamedRows.end() && share.heat > table.heat.at(countOf(table.labels) - 1, 0))
            m_shares[*row].heat -= share.heat;
        else
            share.isCountedElsewhere = !isCompiled(share.origin.tier);
    }

    /// JMH names only twenty functions, which the JVM's formatting is often not among. But Java code writes through one
    /// of the JDK's libraries, and logging keeps the JVM itself busy too.
    bool onlyTheJvmCanWrite(double writing) const
    {
        constexpr double leastInJvm = 0.25;
        constexpr double mostInJdk = 0.02;
        double inJvm = 0;
        double inJdk = 0;
        for (const int row : indicesOf(m_report.sources.labels)) {
            const QString source = toText(m_report.sources.labels[row]);
            const double heat = m_report.sources.heat.at(row, 0).value_or(0);
            inJvm += source.contains("libjvm"_L1) ? heat : 0;
            inJdk += containsAny(source, {"libjava"_L1, "libnio"_L1, "libnet"_L1}) ? heat : 0;
        }
        const bool callsWrite = std::ranges::any_of(m_shares, [](const MethodShare& share) {
            return share.origin.tier == Tier::Library && share.origin.method.name().endsWith("write"_L1);
        });
        return callsWrite && inJvm >= leastInJvm * writing && inJdk <= mostInJdk * writing;
    }

    /// Writing is the JVM's logging where its formatting shows too, or where nothing else can be writing.
    void markLogging()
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
        for (const MethodShare& share : m_shares) {
            all += share.heat;
            writing += writes(share) ? share.heat : 0;
            formatting += share.origin.tier == Tier::Profiler ? share.heat : 0;
        }
        const bool showsFormatting =
            formatting > 0 && writing <= std::max(usualShareOfWriting * all, mostWritingPerFormatting * formatting);
        if (!showsFormatting && !onlyTheJvmCanWrite(writing))
            return;
        for (MethodShare& share : m_shares)
            share.origin.tier = writes(share) ? Tier::Profiler : share.origin.tier;
    }

    void addRestsOfSources()
    {
        std::map<QString, double> named;
        double all = 0;
        for (const MethodShare& share : m_shares) {
            named[share.origin.source] += share.isCountedElsewhere ? 0 : share.heat;
            all += share.isCountedElsewhere ? 0 : share.heat;
        }
        const SummaryTable& table = m_report.sources;
        for (const int row : indicesOf(table.labels)) {
            const Origin origin = withTier({.source = toText(table.labels[row]).trimmed()});

            const double rest =
                std::min(table.heat.at(row, 0).value_or(0) - named[origin.source], valueOf(table.total) - all);
            // Old versions of JMH have sources such as `<generated code>`, which no row of methods names.
            if (rest > m_report.resolution / 2 && !origin.source.startsWith(u'<')) {
                add(origin, rest);
                all += rest;
            }
        }
    }

    const Report& m_report;
    std::vector<MethodShare> m_shares;
    std::map<decltype(compilationKey({})), std::vector<int>> m_byKey;
};

} // namespace

std::vector<MethodShare> methodSharesOf(const Report& report)
{
    return ShareSplitter(report).run();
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
