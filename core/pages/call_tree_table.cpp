#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

struct TreeTabulator
{
    using Node = CallTree::Node;

    static constexpr double leastShareOfRow = 0.01;
    static constexpr double leastShareOpened = 0.1;

    const ForkRef& fork;
    const CallTree& tree;
    const HeatScale& scale;
    TimeUnit unit{scale};
    bool hasHeat = tree.whole > 0;
    double whole = sumOf(tree.roots, [this](int root) { return weightOf(tree.nodes[root]); });
    FactTable table{{{hasHeat ? u"Total"_s : u"Instructions"_s, true},
                     {u"≈ "_s + unit.name, true},
                     {u"Method"_s},
                     {u"Called at"_s},
                     {u"The JIT"_s}}};
    QStringList remarks;
    bool hasVagueRow = false;

    std::vector<Section> run() &&
    {
        addRows(tree.roots, 0, 0);
        dropEmptyColumns(table);
        if (hasVagueRow)
            remarks
                << u"A method marked ≈ has few of HotSpot's comments, so some of its samples may be a neighbour's."_s;
        remarks << treeCaveats(tree);
        remarks.removeDuplicates();
        std::vector<Section> sections{
            {hasHeat ? u"Where the time goes"_s : u"Where the code is from"_s, std::move(table)}};
        if (hasHeat && !scale.isOfTime())
            sections.front().title = u"Where the samples of %1 fall"_s.arg(eventName(scale.report(), 0));
        addParagraph(sections, remarks, Paragraph::Tone::Muted);
        return sections;
    }

    double weightOf(const Node& node) const { return hasHeat ? node.total : node.instructions; }

    /// Measured stacks go far down into the libraries, where the flame graph has the detail.
    double leastWeightOfRow(int index) const
    {
        constexpr int shallowLevels = 3;
        constexpr int mostLevels = 6;
        int level = 0;
        for (std::optional<int> at = index; tree.isMeasured && at && !tree.nodes[*at].leadsToUsers;
             at = tree.nodes[*at].parent)
            ++level;
        if (level > mostLevels)
            return std::numeric_limits<double>::infinity();
        return (level > shallowLevels ? leastShareOpened : leastShareOfRow) * whole;
    }

    std::vector<Cell>& addRow(double weight, Cell name, int depth)
    {
        Cell amount{hasHeat ? HeatFormat(scale, Unit::Percent).number(weight) : grouped(std::llround(weight))};
        if (const auto percent = scale.percent(weight); hasHeat && percent)
            amount = percentCell(percent);
        const auto time = hasHeat ? scale.nanoseconds(weight) : std::nullopt;
        name.branch = {depth};
        table.rows.push_back({amount, {time ? unit.number(*time) : QString()}, std::move(name), {}, {}});
        return table.rows.back();
    }

    /// `own` is the weight of their parent's own code.
    void addRows(std::span<const int> nodes, double own, int depth, const std::optional<Link>& ownLink = {})
    {
        const auto leastOf = [this](int node) { return leastWeightOfRow(node); };
        const double least = nodes.empty() ? 0 : std::ranges::min(nodes | std::views::transform(leastOf));
        int others = 0;
        double rest = 0;
        for (const int index : nodes) {
            const double weight = weightOf(tree.nodes[index]);
            if (own >= std::max(weight, least))
                addRow(std::exchange(own, 0), {.text = u"its own code"_s, .link = ownLink}, depth);
            if (weight >= least) {
                addNode(index, depth);
            } else if (weight > 0) {
                ++others;
                rest += weight;
            }
        }
        if (own >= least)
            addRow(std::exchange(own, 0), {.text = u"its own code"_s, .link = ownLink}, depth);
        // `own` is a difference of sums, which need not come to exactly zero.
        if (rest + own >= least / 2)
            addRow(rest + own, mutedCell(u"%1 more"_s.arg(others + (qFuzzyIsNull(own / whole) ? 0 : 1))), depth);
    }

    Cell calledAtCell(int index) const
    {
        const Node& node = tree.nodes[index];
        Cell cell{.text = calledAtText(*fork.log, tree, node)};
        if (node.parent && node.lines.size() == 1 && tree.nodes[*node.parent].isUsers)
            cell.code = excerptOf(fork, {tree.nodes[*node.parent].method, *node.lines.begin()});
        if (!node.callSites.empty() && !cell.text.isEmpty()) {
            cell.link =
                linkToInstructions(fork, std::ranges::max(node.callSites, {}, &InstructionRef::heat), node.callSites);
        } else if (!cell.code.isEmpty() && node.call != CallDecision::Outcome::Called) {
            cell.link = linkToNode(fork, tree, index, true);
        }
        cell.isMuted = !cell.link;
        return cell;
    }

    void addNode(int index, int depth)
    {
        const Node& node = tree.nodes[index];
        const bool isVague = node.vague > std::max(node.self / 2, leastShareOfRow * whole) &&
                             !node.hottest->profiled->inlining.stacks.empty();
        hasVagueRow = hasVagueRow || isVague;
        std::vector<Cell>& row = addRow(weightOf(node),
                                        {.text = nodeTitle(node) + (isVague ? u" ≈"_s : QString()),
                                         .link = linkToNode(fork, tree, index, true),
                                         .toolTip = nodeHelp(node)},
                                        depth);
        row[3] = calledAtCell(index);
        const QString reason = node.decision && node.call == CallDecision::Outcome::Called
                                   ? explainReason(*node.decision, fork.benchmark().setup)
                                   : QString();
        const bool isCall = node.call == CallDecision::Outcome::Called && node.kind == CodeKind::Method &&
                            node.tier != Tier::NativeWrapper && !tree.isMeasured;
        row[4] = {
            .text = jitText(node), .toolTip = reason, .frame = isCall ? Cell::Frame::Warning : Cell::Frame::Plain};
        if (!reason.isEmpty() && weightOf(node) >= leastShareOpened * whole)
            remarks << u"%1 is not inlined. %2"_s.arg(nodeTitle(node), reason);
        if (node.children.empty() ||
            weightOf(tree.nodes[node.children.front()]) < leastWeightOfRow(node.children.front()))
            return;
        // The user's own code is open, and a library's closed, unless nothing else leads to it.
        const bool isOpen = weightOf(node) >= leastShareOpened * whole &&
                            ((node.isUsers || (tree.isMeasured ? node.leadsToUsers : !node.method.isJava())) ||
                             weightOf(node) >= whole / 2);
        row[2].branch = {depth, true, isOpen};
        double own = weightOf(node);
        for (const int child : node.children)
            own -= weightOf(tree.nodes[child]);
        if (node.kind == CodeKind::Binary)
            addRows(node.children, 0, depth + 1);
        else
            addRows(node.children, own, depth + 1, linkToNode(fork, tree, index, false));
    }
};

} // namespace

std::vector<Section> callTreeSections(const ForkRef& fork, const Profile& profile)
{
    return TreeTabulator{fork, profile.tree, profile.scale}.run();
}

} // namespace asmheat
