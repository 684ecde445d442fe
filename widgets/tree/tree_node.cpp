#include "widgets/tree/tree_node.h"

#include "core/profile/heat_scale.h"
#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"

#include <QFileInfo>

namespace asmheat {

namespace {

using Kind = TreeNode::Kind;
using Face = TreeNode::Face;

/// Listed regions below this share go under one row.
constexpr double leastListedPercent = 1;

int printedRegionCount(const Profile& profile)
{
    return std::ranges::fold_left(
        profile.regions, 0, [](int most, const Region& region) { return std::max(most, region.rank.value_or(0)); });
}

void addRegions(TreeNode& node, const ForkRef& fork)
{
    const Profile& profile = fork.profile();
    for (const int region : indicesOf(profile.regions))
        node.add(Kind::Region, node.place).place.region = region;

    const HeatScale scale(fork);
    const SummaryTable& table = profile.hottestRegions;
    TreeNode* parent = &node;
    const auto groupTheRest = [&] {
        if (parent == &node)
            parent = &node.add(Kind::MoreRegions, node.place);
    };
    for (int row = printedRegionCount(profile); row < countOf(table.labels); ++row) {
        if (row > 0 && scale.percent(table.heat.at(row, 0).value_or(0)) < leastListedPercent)
            groupTheRest();
        parent->add(Kind::ListedRegion, node.place).place.listedRegion = row;
    }
    if (table.omittedRows > 0)
        groupTheRest();
}

Face originFace(const Origin& origin, std::optional<double> share, bool hasCode)
{
    const QString title = regionTitle(origin);
    const QString method = origin.method.section(u"::"_s, -1);
    return {.title = title,
            .shortTitle = title.endsWith(u'.' + method) ? u'…' + method : title,
            .detail = !share && origin.compileId ? u"#%1"_s.arg(*origin.compileId) : QString(),
            .badge = compilerBadge(origin),
            .share = share,
            .isDimmed = !hasCode,
            .toolTip = dotted({origin.method, origin.source, hasCode ? QString() : u"no code in the log"_s})};
}

Face regionFace(const ForkRef& fork, const Region& region)
{
    const Heat heat = region.totalOrSum();
    const auto share = heat.empty() || !heat.front() ? std::nullopt : HeatScale(fork).percent(valueOf(heat));
    Face face = originFace(region.origin, share, !region.instructions.empty());
    if (!share && valueOf(heat) > 0)
        face.value = HeatFormat(fork, Unit::Percent).number(valueOf(heat));
    if (region.isRecovered)
        face.detail = u"whole method"_s;
    if (region.rank && std::ranges::count(fork.profile().regions, region.origin, &Region::origin) > 1) {
        for (QString* title : {&face.title, &face.shortTitle})
            title->prepend(u"%1 · "_s.arg(*region.rank));
    }
    return face;
}

Face listedFace(const ForkRef& fork, int row)
{
    const SummaryTable& table = fork.profile().hottestRegions;
    return originFace(parseTableLabel(table.labels[row]), HeatScale(fork).percent(table.heat.at(row, 0).value_or(0)),
                      fork.profile().recoveredRows.contains(row));
}

Face moreFace(const ForkRef& fork, int listed)
{
    const SummaryTable& table = fork.profile().hottestRegions;

    const double heat =
        valueOf(table.omitted) + valueOf(table.heat.sum({countOf(table.labels) - listed, countOf(table.labels)}));
    return {.title = (fork.profile().savedLog ? u"%1 more"_s : u"%1 more without code"_s)
                         .arg(grouped(listed + table.omittedRows)),
            .share = HeatScale(fork).percent(heat),
            .isDimmed = true,
            .toolTip = u"JMH names %1 of them."_s.arg(listed)};
}

Face forkFace(const ForkRef& fork, std::optional<int> shape)
{
    const QString score = scoreText(fork.benchmark(), fork.fork());
    return {.title = forkTitle(fork.benchmark(), fork.forkIndex),
            .detail = fork.fork().failed ? u"failed"_s : QString(),
            .value = score,
            .shape = shape,
            .isDimmed = !fork.fork().profile,
            .toolTip = forkFacts(fork)};
}

Face benchmarkFace(const Benchmark& benchmark, const ShortName& name)
{
    return {.title = name.title,
            .detail = name.detail,
            .toolTip = dotted({runTitle(benchmark), benchmark.name, parametersText(benchmark), modeText(benchmark),
                               scoreText(benchmark)})};
}

} // namespace

std::unique_ptr<TreeNode> TreeNode::ofLog(const LogPtr& log)
{
    auto file = std::make_unique<TreeNode>(Kind::File, Place{log});
    file->names = shortNamesOf(*log);
    for (const int benchmark : indicesOf(log->benchmarks)) {
        TreeNode& node = file->add(Kind::Benchmark, {log, benchmark});
        for (const int fork : indicesOf(log->benchmarks[benchmark].forks))
            node.add(Kind::Fork, {log, benchmark, fork});
    }
    return file;
}

TreeNode::Children& TreeNode::children()
{
    if (!madeChildren) {
        madeChildren.emplace();
        if (kind == Kind::Fork)
            addRegions(*this, *place.forkRef());
    }
    return *madeChildren;
}

TreeNode& TreeNode::add(Kind childKind, Place childPlace)
{
    Children& all = children();
    return *all.emplace_back(std::make_unique<TreeNode>(childKind, std::move(childPlace), this, countOf(all)));
}

Face TreeNode::face() const
{
    const ForkRef fork{place.log, place.benchmark.value_or(0), place.fork.value_or(0)};
    switch (kind) {
    case Kind::File: return {.title = QFileInfo(place.log->name).fileName(), .toolTip = place.log->name};
    case Kind::Benchmark: return benchmarkFace(fork.benchmark(), parent->names[row]);
    case Kind::Fork: return forkFace(fork, shape);
    case Kind::Region: return regionFace(fork, fork.profile().regions[place.region.value_or(0)]);
    case Kind::Loop: return *fixedFace;
    case Kind::ListedRegion: return listedFace(fork, place.listedRegion.value_or(0));
    case Kind::MoreRegions: return moreFace(fork, madeChildren ? countOf(*madeChildren) : 0);
    }
    return {};
}

std::vector<LoopEntry> loopEntriesOf(const ForkRef& fork)
{
    const HeatScale scale(fork);
    std::vector<LoopEntry> entries;
    for (const ListingPtr& listing : listingsOf(fork)) {
        const MachineCode& code = listing->code();
        const int first = countOf(entries);
        for (const int index : indicesOf(code.forest.loops)) {
            const Loop& loop = code.forest.loops[index];
            LoopEntry entry{.place = Place::of(fork),
                            .parent = loop.parent.transform([first](int parent) { return first + parent; })};
            // An inner loop stays under its outer one, whichever region prints its head.
            entry.place.region =
                entry.parent ? entries[*entry.parent].place.region : code.regionOf(code.headOf(loop), fork.profile());
            entry.place.loop = index;
            const Heat heat = code.heatOf(loop);
            const int lastInstruction = code.graph.blocks[loop.blocks.back()].instructions.last();
            const bool spansRegions =
                code.regionOf(code.topOf(loop), fork.profile()) != code.regionOf(lastInstruction, fork.profile());
            const QString size =
                dotted({counted(loop.instructionCount, u"instruction"),
                        spansRegions ? u"it spans several regions, so it can hold more than this one"_s : QString()});
            entry.face = {.title = listing->loopName(loop),
                          .detail = spansRegions ? u"across regions"_s : u"%1 instr."_s.arg(loop.instructionCount),
                          .share = heat.empty() || !heat.front() ? std::nullopt : scale.percent(valueOf(heat)),
                          .toolTip =
                              dotted({listing->loopName(loop), hexText(code.addressOf(code.headOf(loop))), size})};
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

} // namespace asmheat
