#include "widgets/tree/tree_node.h"

#include "core/profile/heat_scale.h"
#include "core/profile/listing.h"
#include "core/profile/method_shares.h"
#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"

#include <QFileInfo>

namespace asmheat {

namespace {

using Kind = TreeNode::Kind;
using Face = TreeNode::Face;

/// Methods and loops below this share go under one row, or have none.
constexpr double leastListedPercent = 1;

std::optional<double> shareOf(const ForkRef& fork, double heat)
{
    return heat > 0 ? HeatScale(fork).percent(heat) : std::nullopt;
}

/// The methods of nested classes often share their name.
QString shortTitleOf(const QString& title, const QString& method)
{
    if (!title.endsWith(u'.' + method))
        return title;
    const QString holder = title.chopped(method.size() + 1);
    const QString nested = holder.section(u'$', -1);
    return u'…' + (nested != holder && !nested.isEmpty() && nested.front().isUpper() ? nested + u'.' + method : method);
}

Face methodFace(const ForkRef& fork, const MethodShare& share)
{
    const Origin& origin = share.origin;
    const bool hasCode = !share.regions.empty() && !fork.report().regions[share.regions.front()].instructions.empty();
    const bool isHarness = origin.method.isGeneratedByJmh();
    const Method method = isHarness ? origin.method.benchmarkMethod() : origin.method;
    const QString title = isHarness ? shortMethod(method) : regionTitle(origin).remove("StubRoutines::"_L1);
    const auto percent = shareOf(fork, share.heat);
    return {.title = title,
            .shortTitle = shortTitleOf(title, method.simpleName()),
            .detail = !percent && origin.compileId ? u"#%1"_s.arg(*origin.compileId) : QString(),
            .value = !percent && share.heat > 0 ? HeatFormat(fork, Unit::Percent).number(share.heat) : QString(),
            .badge = isCompiled(origin.tier) || origin.tier == Tier::Stub ? tierBadge(origin.tier) : QString(),
            .share = percent,
            .isDimmed = !hasCode,
            .toolTip = dotted({origin.method.printed(), origin.source,
                               origin.compileId ? u"compile id %1"_s.arg(*origin.compileId) : QString(),
                               hasCode ? QString() : u"no code in the log"_s})};
}

Face regionFace(const ForkRef& fork, const Region& region)
{
    return {.title = region.rank ? u"region %1"_s.arg(*region.rank) : u"at line %1"_s.arg(region.line),
            .share = shareOf(fork, valueOf(region.totalOrSum())),
            .isDimmed = region.instructions.empty()};
}

Face listedFace(const ForkRef& fork, int row)
{
    const bool hasCode = fork.report().recoveredRows.contains(row);
    return {.title = u"region %1"_s.arg(row + 1),
            .share = shareOf(fork, fork.report().hottestRegions.heat.at(row, 0).value_or(0)),
            .isDimmed = !hasCode,
            .toolTip = hasCode ? QString() : u"No code in the log"_s};
}

/// Makes the rows below a fork. Their faces are made at once, so that the fork need not stay in memory for them.
class MethodRows
{
public:
    explicit MethodRows(TreeNode& fork)
        : m_node(fork)
        , m_fork(*fork.place.forkRef())
    {
        const Report& report = m_fork.report();
        for (const int row : indicesOf(report.hottestRegions.labels)) {
            if (!std::ranges::contains(report.regions, row + 1, &Region::rank))
                m_listedRows.emplace_back(parseTableLabel(report.hottestRegions.labels[row]), row);
        }
    }

    void add()
    {
        std::vector<const MethodShare*> interpreter;
        std::vector<const MethodShare*> native;
        std::vector<const MethodShare*> tail;
        const std::vector<MethodShare> shares = methodSharesOf(m_fork.report());
        for (const MethodShare& share : shares) {
            const bool isPrinted = !share.regions.empty() && m_fork.report().regions[share.regions.front()].rank;
            const auto percent = HeatScale(m_fork).percent(share.heat);

            const bool lacksHeat = !share.regions.empty() && (!percent || shares.front().heat <= 0);
            const bool isGrouped = share.origin.tier == Tier::Interpreter || isNative(share.origin.tier);
            const bool isNamed = !share.origin.method.isEmpty() || !share.regions.empty();
            if (isPrinted || lacksHeat || (!isGrouped && isNamed && percent >= leastListedPercent))
                addMethod(m_node, share);
            else if (isGrouped)
                (isNative(share.origin.tier) ? native : interpreter).push_back(&share);
            else
                tail.push_back(&share);
        }
        addGroup(u"The interpreter"_s, interpreter);
        addGroup(u"JVM, kernel and libraries"_s, native);
        addGroup(u"Everything else"_s, tail);
    }

private:
    std::vector<Place> regionsOf(const MethodShare& share) const
    {
        std::vector<Place> places;
        for (const int region : share.regions) {
            if (!m_fork.report().regions[region].isRecovered)
                places.emplace_back(m_node.place).region = region;
        }
        for (const auto& [origin, row] : m_listedRows) {
            const Origin& own = share.origin;
            const bool isSame = own.version || !own.compileId
                                    ? origin == own
                                    : origin.compileId == own.compileId && origin.method == own.method;
            if (isSame && own.stub.isEmpty())
                places.emplace_back(m_node.place).listedRegion = row;
        }
        return places;
    }

    void addMethod(TreeNode& parent, const MethodShare& share) const
    {
        const std::vector<Place> regions = regionsOf(share);
        Place place = regions.empty() ? m_node.place : regions.front();
        if (!share.regions.empty()) {
            place = m_node.place;
            place.region = share.regions.front();
        }
        TreeNode& method = parent.add(Kind::Method, place, methodFace(m_fork, share));
        method.regions = share.regions;
        if (regions.size() < 2)
            return;
        const Face face{.title = counted(countOf(regions), u"region"),
                        .isDimmed = true,
                        .toolTip = u"The stretches of hot addresses that JMH lists for it."_s};
        TreeNode& group = method.add(Kind::Group, regions.front(), face);
        for (const Place& region : regions)
            group.add(Kind::Region, region,
                      region.region ? regionFace(m_fork, m_fork.report().regions[*region.region])
                                    : listedFace(m_fork, region.listedRegion.value_or(0)));
    }

    void addGroup(const QString& title, const std::vector<const MethodShare*>& shares) const
    {
        if (shares.empty())
            return;
        const double sum = sumOf(shares, [](const auto* share) { return share->isCountedElsewhere ? 0 : share->heat; });
        const double heat = std::max(sum, std::ranges::max(shares, {}, &MethodShare::heat)->heat);
        TreeNode& group = m_node.add(Kind::Group, m_node.place,
                                     Face{.title = title, .share = shareOf(m_fork, heat), .isDimmed = true});
        for (const MethodShare* share : shares) {
            if (!share->regions.empty() || !regionsOf(*share).empty())
                addMethod(group, *share);
        }
        if (!group.children().empty())
            group.place = group.children().front()->place;
    }

    TreeNode& m_node;
    ForkRef m_fork;
    /// The rows of `Hottest Regions` that JMH did not print as regions.
    std::vector<std::pair<Origin, int>> m_listedRows;
};

/// `loop at :23`, or `loop in LinkedList` where a bare line would be taken for one of the compiled method's file.
QString shortTitleOfLoop(const QString& title, const JavaLine& line, const MachineCode& code)
{
    const auto classOf = [](const Method& method) {
        return shortMethod(method).section(u'.', 0, 0).section(u'$', 0, 0);
    };
    const Method& compiled = code.compilation.origin.method;
    if (classOf(line.method) != classOf(compiled.isGeneratedByJmh() ? compiled.benchmarkMethod() : compiled))
        return u"loop in "_s + classOf(line.method);
    return line.line ? title.section(u' ', 0, 1) + u" :%1"_s.arg(*line.line) : QString();
}

Face faceOfLoop(const Listing& listing, const Loop& loop, const JavaLoop& java, std::optional<double> share)
{
    const QString title = java.role == LoopRole::Measuring ? u"JMH's loop"_s : javaLoopTitle(*listing.fork().log, java);
    const MachineCode& code = listing.code();
    return {.title = title.isEmpty() ? listing.loopName(loop) : title,
            .shortTitle =
                java.line && java.role != LoopRole::Measuring ? shortTitleOfLoop(title, *java.line, code) : QString(),
            .share = share,
            .toolTip = dotted({title, listing.loopName(loop), hexText(code.addressOf(code.headOf(loop))),
                               counted(loop.instructionCount, u"instruction")})};
}

Face forkFace(const ForkRef& fork, std::optional<int> shape)
{
    const QString score = scoreText(fork.benchmark(), fork.fork());
    return {.title = forkTitle(fork.benchmark(), fork.forkIndex),
            .detail = fork.fork().failed ? u"failed"_s : QString(),
            .value = score,
            .shape = shape,
            .isDimmed = !fork.fork().report,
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

void TreeNode::insertLog(int at, const LogPtr& log)
{
    TreeNode& file = insert(at, Kind::File, {log});
    file.names = shortNamesOf(*log);
    for (const int benchmark : indicesOf(log->benchmarks)) {
        TreeNode& node = file.add(Kind::Benchmark, {log, benchmark});
        for (const int fork : indicesOf(log->benchmarks[benchmark].forks))
            node.add(Kind::Fork, {log, benchmark, fork});
    }
}

TreeNode::Children& TreeNode::children()
{
    if (!madeChildren) {
        madeChildren.emplace();
        if (kind == Kind::Fork)
            MethodRows(*this).add();
    }
    return *madeChildren;
}

TreeNode& TreeNode::insert(int at, Kind childKind, Place childPlace, std::optional<Face> childFace)
{
    Children& all = children();
    for (const auto& later : all | std::views::drop(at))
        ++later->row;
    TreeNode& child =
        **all.insert(all.begin() + at, std::make_unique<TreeNode>(childKind, std::move(childPlace), this, at));
    if (childFace)
        child.fixedFace = std::make_unique<const Face>(std::move(*childFace));
    return child;
}

TreeNode& TreeNode::add(Kind childKind, Place childPlace, std::optional<Face> childFace)
{
    return insert(countOf(children()), childKind, std::move(childPlace), std::move(childFace));
}

void TreeNode::remove(int at)
{
    children().erase(children().begin() + at);
    for (const auto& later : children() | std::views::drop(at))
        --later->row;
}

Face TreeNode::face() const
{
    switch (kind) {
    case Kind::File: return {.title = QFileInfo(place.log->name).fileName(), .toolTip = place.log->name};
    case Kind::Benchmark: return benchmarkFace(place.log->benchmarks[place.benchmark.value_or(0)], parent->names[row]);
    case Kind::Fork: return forkFace(*place.forkRef(), shape);
    default: return *fixedFace;
    }
}

std::vector<LoopEntry> loopEntriesOf(const ForkRef& fork)
{
    std::vector<LoopEntry> entries;
    for (const ListingPtr& listing : listingsOf(fork)) {
        const MachineCode& code = listing->code();
        const bool hasHeat = shareOf(fork, code.compilation.wholeHeat()) && !code.compilation.hidesHeat;
        std::map<std::optional<int>, std::optional<int>> entryOfLoop;
        const auto heat = mapped(code.forest.loops, [&code](const Loop& loop) { return valueOf(code.heatOf(loop)); });
        // No loop is hotter than the one around it, so that one still comes first.
        for (const int index : indicesByLargest(heat, [&heat](int loop) { return heat[loop]; })) {
            const Loop& loop = code.forest.loops[index];
            const auto share = shareOf(fork, heat[index]);
            if (hasHeat && share < leastListedPercent)
                break;
            const JavaLoop& java = profiledCodeOf(fork, code).javaLoops[index];

            LoopEntry entry{.place = Place::of(fork), .parent = entryOfLoop[loop.parent]};
            // To the reader, several jumps back to one line of Java are one loop.
            constexpr double nearlyAll = 0.9;
            if (loop.parent && java.line && java.line == profiledCodeOf(fork, code).javaLoops[*loop.parent].line &&
                heat[index] >= nearlyAll * heat[*loop.parent]) {
                entryOfLoop[index] = entry.parent;
                if (entry.parent)
                    entries[*entry.parent].place.loop = index;
                continue;
            }
            entry.place.region = code.regionOf(code.headOf(loop), fork.report());
            entry.place.loop = index;
            entry.face = faceOfLoop(*listing, loop, java, share);
            entryOfLoop[index] = countOf(entries);
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

} // namespace asmheat
