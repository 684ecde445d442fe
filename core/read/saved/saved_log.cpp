#include "core/read/saved/saved_log.h"

#include "core/read/jfr/code_by_time.h"
#include "core/read/jfr/heat.h"
#include "core/read/jmh/origin.h"
#include "core/read/saved/identity.h"

#include <set>

namespace asmheat {

namespace {

IndexRange indicesBetween(const Region& method, Address first, Address last)
{
    const auto& all = method.instructions;
    return {static_cast<int>(std::ranges::lower_bound(all, first, {}, &Instruction::address) - all.begin()),
            static_cast<int>(std::ranges::upper_bound(all, last, {}, &Instruction::address) - all.begin())};
}

LazyList<Instruction> asFromSavedLog(const LazyList<Instruction>& all, IndexRange range)
{
    return {static_cast<std::size_t>(range.size()), [all, range] {
                std::vector instructions(all.begin() + range.begin, all.begin() + range.end);
                for (Instruction& instruction : instructions)
                    instruction.isFromSavedLog = true;
                return instructions;
            }};
}

double heatIn(const Region& region)
{
    return valueOf(region.heatOfLines());
}

/// Of the methods that share an address, the one that the run printed, or else the latest, and those of `sampled`.
std::vector<Region> liveMethods(std::vector<const Region*> methods, const std::map<const Region*, Origin>& printed,
                                const std::set<std::optional<int>>& sampled)
{
    std::ranges::stable_sort(methods, std::greater(), [&printed](const Region* method) {
        return std::pair(printed.contains(method), method->origin.compileId);
    });
    std::map<Address, Address> taken;
    std::vector<Region> live;
    for (const Region* method : methods) {
        const Address first = method->instructions.front().address;
        const Address last = method->instructions.back().address;
        const auto above = taken.upper_bound(last);
        if (above != taken.begin() && std::prev(above)->second >= first && !sampled.contains(method->origin.compileId))
            continue;
        taken[first] = last;
        Region& added = live.emplace_back(*method);
        added.isRecovered = true;
        if (printed.contains(method))
            added.origin = printed.at(method);
        added.instructions = asFromSavedLog(method->instructions, {0, countOf(method->instructions)});
    }
    return live;
}

void takeCode(Region& region, const Region& method, IndexRange range)
{
    region.instructions = asFromSavedLog(method.instructions, range);
    // A saved log of few samples may have no heat on any line, and then has no column for it either.
    region.heat = HeatTable(range.size(), region.heat.events());
    for (const int row : range.indices()) {
        for (int event = 0; event < region.heat.events(); ++event)
            region.heat.set(row - range.begin, event, method.heat.at(row, event));
    }
    region.body = RegionBody::Instructions;
    region.trailer = {};
}

/// A stretch of sampled instructions, as JMH would join them into a region.
struct Cluster
{
    int method = 0;
    IndexRange instructions;
    double heat = 0;
    bool isTaken = false;
};

std::vector<Cluster> clustersOf(const Report& report)
{
    constexpr Address mergeMargin = 32;
    std::vector<Cluster> clusters;
    for (const int index : indicesOf(report.regions)) {
        const Region& method = report.regions[index];
        for (int row = 0; method.isRecovered && row < countOf(method.instructions); ++row) {
            if (!method.heat.hasAny(row))
                continue;
            if (clusters.empty() || clusters.back().method != index ||
                method.instructions[row].address - method.instructions[clusters.back().instructions.last()].address >
                    mergeMargin)
                clusters.push_back({index, {row, row}});
            clusters.back().instructions.end = row + 1;
            clusters.back().heat += method.heat.at(row, 0).value_or(0);
        }
    }
    return clusters;
}

/// The cluster of that method whose heat comes nearest.
Cluster* takeCluster(std::vector<Cluster>& clusters, const Report& report, const Origin& origin, double heat)
{
    Cluster* best = nullptr;
    for (Cluster& cluster : clusters) {
        if (!cluster.isTaken && isNamedBy(origin, report.regions[cluster.method]) &&
            (!best || std::abs(cluster.heat - heat) < std::abs(best->heat - heat)))
            best = &cluster;
    }
    if (best)
        best->isTaken = true;
    return best;
}

} // namespace

Result<void> addMethods(Report& report, const LogPtr& saved)
{
    std::vector<const Region*> methods;
    for (const ForkRef& fork : forksOf(saved)) {
        for (const Region& region : fork.report().regions) {
            if (region.body == RegionBody::Instructions &&
                std::ranges::is_sorted(region.instructions, {}, &Instruction::address))
                methods.push_back(&region);
        }
    }

    if (auto isOwn = checkIdentity(report, *saved, methods); !isOwn)
        return isOwn;
    if (report.savedLog) // A second copy: the regions already point into the first.
        return {};

    std::map<const Region*, Origin> printed;
    for (Region& region : report.regions) {
        if (!region.rank || region.instructions.empty())
            continue;
        const auto method = std::ranges::find_if(methods | std::views::reverse,
                                                 [&region](const Region* each) { return printsPartOf(region, *each); });
        if (method == methods.rend())
            continue;
        printed.emplace(*method, region.origin);
        if (!region.hidesHeat || region.hexLines.empty())
            continue;
        // Decoded from its entry point, the method has no doubt about where an instruction begins.
        takeCode(region, **method,
                 indicesBetween(**method, region.hexLines.front().address, region.instructions.back().address));
    }

    std::set<std::optional<int>> sampled;
    if (report.samples) {
        report.samples = std::make_shared<const Samples>(withCompileIds(*report.samples, QByteArrayView(saved->text)));
        sampled =
            report.samples->all | std::views::transform(&Samples::Sample::compileId) | std::ranges::to<std::set>();
        sampled.erase(std::nullopt);
    }
    appendTo(report.regions, liveMethods(methods, printed, sampled));
    report.savedLog = saved;
    return {};
}

void settleRecoveredCode(Report& report)
{
    if (report.samples) {
        settleSampledCode(report);
        return;
    }
    auto& regions = report.regions;
    const auto firstRecovered = std::ranges::find_if(regions, &Region::isRecovered);
    const auto cold = std::ranges::remove_if(firstRecovered, regions.end(), [&](const Region& method) {
        return heatIn(method) == 0 &&
               !std::ranges::contains(regions.begin(), firstRecovered, method.origin, &Region::origin);
    });
    std::ranges::stable_sort(firstRecovered, cold.begin(), std::greater(), heatIn);
    regions.erase(cold.begin(), cold.end());

    std::vector<Cluster> clusters = clustersOf(report);
    const SummaryTable& table = report.hottestRegions;
    for (const int row : indicesOf(table.labels)) {
        const auto printed = std::ranges::find(regions, row + 1, &Region::rank);
        const Origin origin = printed == regions.end() ? parseTableLabel(table.labels[row]) : printed->origin;
        const Cluster* cluster = takeCluster(clusters, report, origin, table.heat.at(row, 0).value_or(0));
        if (!cluster)
            continue;
        Region& method = regions[cluster->method];
        if (printed == regions.end()) {
            const int hottest = std::ranges::max(cluster->instructions.indices(), {},
                                                 [&method](int each) { return method.heat.at(each, 0); });
            report.recoveredRows[row] = {cluster->method, method.instructions[hottest].address};
        } else if (printed->body == RegionBody::TooBig) {
            method.origin = printed->origin;
            takeCode(*printed, method, cluster->instructions);
        }
    }
}

} // namespace asmheat
