#include "core/pages/cells.h"
#include "core/pages/overview_sections.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

class TreeTabulator
{
public:
    TreeTabulator(const ForkRef& fork, const Profile& profile)
        : m_fork(fork)
        , m_tree(profile.tree)
        , m_scale(profile.scale)
        , m_unit(m_scale)
        , m_table{{{m_tree.whole > 0 ? u"Total"_s : u"Instructions"_s, true},
                   {u"≈ "_s + m_unit.name, true},
                   {u"Method"_s},
                   {u"Called at"_s},
                   {u"The JIT"_s}}}
    {
        for (const int root : m_tree.roots)
            m_whole += weightOf(m_tree.nodes[root]);
    }

    std::vector<Section> run() &&
    {
        addRows(m_tree.roots, 0, 0);
        dropEmptyColumns(m_table);
        if (m_hasVagueRow)
            m_remarks
                << u"A method marked ≈ has few of HotSpot's comments, so some of its samples may be a neighbour's."_s;
        m_remarks << treeCaveats(m_tree);
        m_remarks.removeDuplicates();
        std::vector<Section> sections{
            {m_tree.whole > 0 ? u"Where the time goes"_s : u"Where the code is from"_s, std::move(m_table)}};
        if (m_tree.whole > 0 && !m_scale.isOfTime())
            sections.front().title = u"Where the samples of %1 fall"_s.arg(eventName(m_scale.report(), 0));
        addParagraph(sections, m_remarks, Paragraph::Tone::Muted);
        return sections;
    }

private:
    using Node = CallTree::Node;

    static constexpr double leastShareOfRow = 0.01;
    static constexpr double leastShareOpened = 0.1;

    double weightOf(const Node& node) const { return m_tree.whole > 0 ? node.total : node.instructions; }

    /// Measured stacks go far down into the libraries, where the flame graph has the detail.
    double leastWeightOfRow(int index) const
    {
        constexpr int shallowLevels = 3;
        constexpr int mostLevels = 6;
        int level = 0;
        for (std::optional<int> at = index; m_tree.isMeasured && at && !m_tree.nodes[*at].leadsToUsers;
             at = m_tree.nodes[*at].parent)
            ++level;
        if (level > mostLevels)
            return std::numeric_limits<double>::infinity();
        return (level > shallowLevels ? leastShareOpened : leastShareOfRow) * m_whole;
    }

    std::vector<Cell>& addRow(double weight, Cell name, int depth)
    {
        const auto percent = m_tree.whole > 0 ? m_scale.percent(weight) : std::nullopt;
        const auto time = m_tree.whole > 0 ? m_scale.nanoseconds(weight) : std::nullopt;
        const QString amount =
            m_tree.whole > 0 ? HeatFormat(m_scale, Unit::Percent).number(weight) : grouped(std::llround(weight));
        const Cell timeCell{time ? m_unit.number(*time) : QString()};
        name.branch = {depth};
        m_table.rows.push_back({percent ? percentCell(percent) : Cell{amount}, timeCell, std::move(name), {}, {}});
        return m_table.rows.back();
    }

    /// `own` is the weight of their parent's own code.
    void addRows(std::span<const int> nodes, double own, int depth, const std::optional<Link>& ownLink = {})
    {
        const auto leastOf = [this](int node) { return leastWeightOfRow(node); };
        const double least = nodes.empty() ? 0 : std::ranges::min(nodes | std::views::transform(leastOf));
        int others = 0;
        double rest = 0;
        for (const int index : nodes) {
            const double weight = weightOf(m_tree.nodes[index]);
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
        if (rest + own >= least / 2)
            addRow(rest + own, mutedCell(u"%1 more"_s.arg(others + (own > 0 ? 1 : 0))), depth);
    }

    Cell calledAtCell(int index) const
    {
        const Node& node = m_tree.nodes[index];
        Cell cell{.text = calledAtText(*m_fork.log, m_tree, node)};
        if (node.parent && node.lines.size() == 1 && m_tree.nodes[*node.parent].isUsers)
            cell.code = excerptOf(m_fork, {m_tree.nodes[*node.parent].method, *node.lines.begin()});
        if (!node.callSites.empty() && !cell.text.isEmpty()) {
            cell.link =
                linkToInstructions(m_fork, std::ranges::max(node.callSites, {}, &InstructionRef::heat), node.callSites);
        } else if (!cell.code.isEmpty() && node.call != CallDecision::Outcome::Called) {
            cell.link = linkToNode(m_fork, m_tree, index, true);
        }
        cell.isMuted = !cell.link;
        return cell;
    }

    void addNode(int index, int depth)
    {
        const Node& node = m_tree.nodes[index];
        const bool isVague = node.vague > std::max(node.self / 2, leastShareOfRow * m_whole) &&
                             !node.hottest->profiled->inlining.stacks.empty();
        m_hasVagueRow = m_hasVagueRow || isVague;
        std::vector<Cell>& row = addRow(weightOf(node),
                                        {.text = nodeTitle(node) + (isVague ? u" ≈"_s : QString()),
                                         .link = linkToNode(m_fork, m_tree, index, true),
                                         .toolTip = nodeHelp(node)},
                                        depth);
        row[3] = calledAtCell(index);
        const QString reason = node.decision && node.call == CallDecision::Outcome::Called
                                   ? explainReason(*node.decision, m_fork.benchmark().setup)
                                   : QString();
        const bool isCall = node.call == CallDecision::Outcome::Called && node.kind == CodeKind::Method &&
                            node.tier != Tier::NativeWrapper && !m_tree.isMeasured;
        row[4] = {
            .text = jitText(node), .toolTip = reason, .frame = isCall ? Cell::Frame::Warning : Cell::Frame::Plain};
        if (!reason.isEmpty() && weightOf(node) >= leastShareOpened * m_whole)
            m_remarks << u"%1 is not inlined. %2"_s.arg(nodeTitle(node), reason);
        if (node.children.empty() ||
            weightOf(m_tree.nodes[node.children.front()]) < leastWeightOfRow(node.children.front()))
            return;
        // The user's own code is open, and a library's closed, unless nothing else leads to it.
        const bool isOpen = weightOf(node) >= leastShareOpened * m_whole &&
                            ((node.isUsers || (m_tree.isMeasured ? node.leadsToUsers : !node.method.isJava())) ||
                             weightOf(node) >= m_whole / 2);
        row[2].branch = {depth, true, isOpen};
        double own = weightOf(node);
        for (const int child : node.children)
            own -= weightOf(m_tree.nodes[child]);
        if (node.kind == CodeKind::Binary)
            addRows(node.children, 0, depth + 1);
        else
            addRows(node.children, own, depth + 1, linkToNode(m_fork, m_tree, index, false));
    }

    const ForkRef& m_fork;
    const CallTree& m_tree;
    HeatScale m_scale;
    TimeUnit m_unit;
    FactTable m_table;
    double m_whole = 0;
    QStringList m_remarks;
    bool m_hasVagueRow = false;
};

} // namespace

std::vector<Section> callTreeSections(const ForkRef& fork, const Profile& profile)
{
    return TreeTabulator(fork, profile).run();
}

} // namespace asmheat
