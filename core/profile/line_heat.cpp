#include "core/profile/line_heat.h"

#include "core/profile/call_tree.h"
#include "core/profile/source_finder.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

class LineSummer
{
public:
    LineSummer(const CallTree& tree, QString stem)
        : m_tree(tree)
        , m_stem(std::move(stem))
    {
    }

    /// A method that is inlined into itself is on a line only once.
    std::set<int> linesAt(const Spot& spot)
    {
        std::set<int> lines;
        for (const Frame& frame : spot.frames()) {
            const auto [known, isNew] = m_isInFile.try_emplace(frame.method);
            if (isNew)
                known->second = sourceStemOf(unescaped(frame.method)) == m_stem;
            if (known->second && frame.line)
                lines.insert(*frame.line);
        }
        return lines;
    }

    std::map<int, SourceLine> sum()
    {
        std::map<int, SourceLine> lines;
        std::map<int, double> vague;
        for (const auto& [profiled, nodes] : m_tree.nodesOfCode) {
            for (const int index : indicesOf(nodes)) {
                const Spot spot{profiled, index};
                if (spot.heat() <= 0 || m_tree.nodes[nodes[index]].kind == CallTree::Kind::Harness)
                    continue;
                for (const int line : linesAt(spot)) {
                    lines[line].heat += spot.heat();
                    vague[line] += profiled->inlining.isVagueAt(index) ? spot.heat() : 0;
                }
            }
        }
        for (const int root : m_tree.roots)
            addCallees(root, {}, lines);
        for (auto& [number, line] : lines)
            line.isVague = vague[number] > line.heat / 2;
        return lines;
    }

private:
    /// `counted` are the lines that hold this node's total already.
    void addCallees(int index, std::set<int> counted, std::map<int, SourceLine>& lines)
    {
        const CallTree::Node& node = m_tree.nodes[index];
        std::map<int, int> callsFrom;
        int calls = 0;
        for (const Spot& site : node.callSites) {
            if (m_tree.isUnder(m_tree.nodeAt(site).value_or(index), index))
                continue;
            ++calls;
            for (const int line : linesAt(site))
                ++callsFrom[line];
        }
        for (const auto [line, count] : callsFrom) {
            if (count < calls)
                lines[line].hasSharedCallee = true;
            else if (counted.insert(line).second)
                lines[line].heat += node.total;
        }
        for (const int child : node.children)
            addCallees(child, counted, lines);
    }

    const CallTree& m_tree;
    QString m_stem;
    std::map<std::string_view, bool> m_isInFile;
};

} // namespace

std::map<int, SourceLine> linesOf(const Listing& listing, const QString& stem)
{
    LineSummer summer(callTreeOf(listing.fork()), stem);
    std::map<int, SourceLine> lines = summer.sum();
    const ProfiledCode& profiled = listing.profiled();
    for (const int index : listing.compilation().all().indices()) {
        for (const int line : summer.linesAt({&profiled, index}))
            lines[line].instructions.push_back(index);
    }
    return lines;
}

} // namespace asmheat
