#include "core/read/saved/saved_log.h"

#include "core/read/jmh/origin.h"
#include "core/support/text.h"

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

/// The JVM reuses the memory of dead methods, so the text must agree as well as the address. The middle of a region
/// is safe from its margins.
bool printsPartOf(const Region& region, const Region& method)
{
    const Instruction& middle = region.instructions[region.instructions.size() / 2];
    const IndexRange found = indicesBetween(method, middle.address, middle.address);
    const bool isOtherCompilation =
        region.origin.compileId && method.origin.compileId && region.origin.compileId != method.origin.compileId;
    return !found.isEmpty() && !isOtherCompilation &&
           toText(method.instructions[found.begin].text).simplified() == toText(middle.text).simplified();
}

bool isNamedBy(const Origin& origin, const Region& method)
{
    return origin.method == method.origin.method &&
           (!origin.compileId || !method.origin.compileId || origin.compileId == method.origin.compileId);
}

/// Of the methods that share an address, the one that the run printed, or else the latest.
std::vector<Region> liveMethods(std::vector<const Region*> methods, const std::map<const Region*, Origin>& printed)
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
        if (above != taken.begin() && std::prev(above)->second >= first)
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
    region.heat = HeatTable(range.size(), method.heat.events());
    for (const int row : range.indices()) {
        for (int event = 0; event < region.heat.events(); ++event)
            region.heat.set(row - range.begin, event, method.heat.at(row, event));
    }
    region.body = RegionBody::Instructions;
    region.hidesHeat = method.hidesHeat;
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

std::vector<Cluster> clustersOf(const Profile& profile)
{
    constexpr Address mergeMargin = 32;
    std::vector<Cluster> clusters;
    for (const int index : indicesOf(profile.regions)) {
        const Region& method = profile.regions[index];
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
Cluster* takeCluster(std::vector<Cluster>& clusters, const Profile& profile, const Origin& origin, double heat)
{
    Cluster* best = nullptr;
    for (Cluster& cluster : clusters) {
        if (!cluster.isTaken && isNamedBy(origin, profile.regions[cluster.method]) &&
            (!best || std::abs(cluster.heat - heat) < std::abs(best->heat - heat)))
            best = &cluster;
    }
    if (best)
        best->isTaken = true;
    return best;
}

} // namespace

Result<void> addMethods(Profile& profile, const LogPtr& saved)
{
    std::vector<const Region*> methods;
    for (const ForkRef& fork : forksOf(saved)) {
        for (const Region& region : fork.profile().regions) {
            if (region.body == RegionBody::Instructions &&
                std::ranges::is_sorted(region.instructions, {}, &Instruction::address))
                methods.push_back(&region);
        }
    }

    std::map<const Region*, Origin> printed;
    std::vector<std::pair<Region*, const Region*>> decoded;
    for (Region& region : profile.regions) {
        if (!region.rank || region.instructions.empty())
            continue;
        const auto method = std::ranges::find_if(methods | std::views::reverse,
                                                 [&region](const Region* each) { return printsPartOf(region, *each); });
        if (method != methods.rend())
            printed.emplace(*method, region.origin);
        else if (region.rank == 1)
            return std::unexpected(Error{.cause = u"it does not have the code that the run printed at %1"_s.arg(
                                             hexText(region.instructions.front().address))});
        if (method != methods.rend() && region.hidesHeat)
            decoded.emplace_back(&region, *method);
    }
    // Where the run printed no code, only the names can tell.
    const auto isListed = [&methods](std::string_view label) {
        return std::ranges::any_of(methods, [origin = parseTableLabel(label)](const Region* method) {
            return origin.method.contains(u"::"_s) && isNamedBy(origin, *method) && heatIn(*method) > 0;
        });
    };
    if (printed.empty() && std::ranges::none_of(profile.hottestRegions.labels | std::views::take(3), isListed))
        return std::unexpected(Error{.cause = u"it has none of the run's hottest methods"_s});

    if (profile.savedLog) // A second copy: the regions already point into the first.
        return {};

    // Decoded from its entry point, the method has no doubt about where an instruction begins.
    for (const auto& [region, method] : decoded) {
        const IndexRange range =
            indicesBetween(*method, region->instructions.front().address, region->instructions.back().address);
        takeCode(*region, *method, range);
    }

    std::ranges::move(liveMethods(methods, printed), std::back_inserter(profile.regions));
    profile.savedLog = saved;
    return {};
}

void settleRecoveredCode(Profile& profile)
{
    auto& regions = profile.regions;
    const auto firstRecovered = std::ranges::find_if(regions, &Region::isRecovered);
    const auto cold = std::ranges::remove_if(firstRecovered, regions.end(), [&](const Region& method) {
        return heatIn(method) == 0 &&
               !std::ranges::contains(regions.begin(), firstRecovered, method.origin, &Region::origin);
    });
    std::ranges::stable_sort(firstRecovered, cold.begin(), std::greater(), heatIn);
    regions.erase(cold.begin(), cold.end());

    std::vector<Cluster> clusters = clustersOf(profile);
    const SummaryTable& table = profile.hottestRegions;
    for (const int row : indicesOf(table.labels)) {
        const auto printed = std::ranges::find(regions, row + 1, &Region::rank);
        const Origin origin = printed == regions.end() ? parseTableLabel(table.labels[row]) : printed->origin;
        const Cluster* cluster = takeCluster(clusters, profile, origin, table.heat.at(row, 0).value_or(0));
        if (!cluster)
            continue;
        Region& method = regions[cluster->method];
        if (printed == regions.end()) {
            const int hottest = std::ranges::max(cluster->instructions.indices(), {},
                                                 [&method](int each) { return method.heat.at(each, 0); });
            profile.recoveredRows[row] = {cluster->method, method.instructions[hottest].address};
        } else if (printed->body == RegionBody::TooBig) {
            method.origin = printed->origin;
            takeCode(*printed, method, cluster->instructions);
        }
    }
}

} // namespace asmheat
