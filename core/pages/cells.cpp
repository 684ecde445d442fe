#include "core/pages/cells.h"

#include "core/profile/source_places.h"
#include "core/profile/statistics.h"
#include "core/profile/time_ratio.h"
#include "core/profile/users_lines.h"
#include "core/support/text.h"

namespace asmheat {

Cell percentCell(std::optional<double> percent)
{
    return percent ? Cell{.text = fixed(*percent, 2) + u'%', .percent = percent} : Cell();
}

Cell mutedCell(const QString& text)
{
    return {.text = text, .isMuted = true};
}

QString elidedTo(qsizetype longest, const QString& text)
{
    return text.size() > longest ? text.first(longest - 1) + u'…' : text;
}

void dropEmptyColumns(FactTable& table)
{
    for (const int column : indicesOf(table.columns) | std::views::drop(1) | std::views::reverse) {
        if (std::ranges::any_of(table.rows, [column](const auto& row) {
                return !row[column].plainText({}).isEmpty() || row[column].change;
            }))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (auto& row : table.rows)
            row.erase(row.begin() + column);
    }
}

void dropCommonIndent(std::span<std::vector<Cell>> rows, int column, qsizetype longest)
{
    qsizetype indent = longest;
    for (const std::vector<Cell>& row : rows) {
        if (const QStringView code = row[column].code; !code.isEmpty())
            indent = std::min(indent, code.size() - code.trimmed().size());
    }
    for (std::vector<Cell>& row : rows)
        row[column].code = elidedTo(longest, row[column].code.mid(indent));
}

void addParagraph(std::vector<Section>& sections, QStringList lines, Paragraph::Tone tone, const QString& title)
{
    lines.removeAll(QString());
    if (!lines.isEmpty())
        sections.push_back({title, Paragraph{lines.join(u'\n'), tone}});
}

Link linkToInstructions(const ForkRef& fork, const InstructionRef& first, std::span<const InstructionRef> all)
{
    Link link{first.placeIn(fork)};
    std::set<int> own;
    for (const InstructionRef& instruction : all) {
        if (instruction.profiled == first.profiled)
            own.insert(instruction.index);
    }
    std::set<int> marked = own;
    // Their samples are mostly on the instructions after them.
    for (const auto& [sampled, blame] : first.profiled->blames.all()) {
        if (blame.cause != Blame::Cause::Previous && own.contains(blame.culprit))
            marked.insert(sampled);
    }
    for (const int instruction : marked)
        link.marked.push_back(first.code().addressOf(instruction));
    return link;
}

Link linkToSite(const ForkRef& fork, const Finding& finding, const Finding::Site& site)
{
    return site.instruction ? linkToInstructions(fork, *site.instruction, finding.instructions) : Link{Place::of(fork)};
}

Link linkToLine(const ForkRef& fork, const Attribution& attribution, const JavaLine& line)
{
    const auto instruction = instructionOfLine(attribution, line);
    return {.place = instruction ? instruction->placeIn(fork) : Place::of(fork), .source = line};
}

std::optional<Link> linkToNode(const ForkRef& fork, const CallTree& tree, int index, bool withCallees)
{
    const CallTree::Node& node = tree.nodes[index];
    if (!node.hottest)
        return std::nullopt;
    const bool isWholeCompilation = withCallees && node.tier;
    const auto nodes = isWholeCompilation ? tree.nodesOfCode.end() : tree.nodesOfCode.find(node.hottest->profiled);
    std::vector<InstructionRef> instructions;
    for (int at = 0; nodes != tree.nodesOfCode.end() && at < countOf(nodes->second); ++at) {
        if (withCallees ? tree.isUnder(nodes->second[at], index) : nodes->second[at] == index)
            instructions.push_back({node.hottest->profiled, at});
    }
    return linkToInstructions(fork, *node.hottest, instructions);
}

QString excerptOf(const ForkRef& fork, const JavaLine& line)
{
    constexpr int longest = 44;
    return elidedTo(longest, sourceTextOf(fork, line));
}

ForkDots forkDotsOf(std::span<const Benchmark* const> benchmarks)
{
    constexpr double narrowest = 0.3;
    ForkDots dots;
    for (const Benchmark* benchmark : benchmarks) {
        std::vector<double>& row = dots.emplace_back();
        for (const double score : forkScoresOf(*benchmark)) {
            // Slower is further right in every mode.
            if (const auto own = scoreInUnitOf(*benchmarks.front(), *benchmark, score))
                row.push_back(std::log(*own) * (isHigherBetter(*benchmarks.front()) ? -1 : 1));
        }
    }
    if (std::ranges::all_of(dots, &std::vector<double>::empty))
        return {};
    const auto [low, high] = std::ranges::minmax(dots | std::views::join | std::ranges::to<std::vector>());
    for (double& dot : dots | std::views::join)
        dot = 0.5 + (dot - (low + high) / 2) / std::max(high - low, narrowest);
    return dots;
}

std::optional<Cell> recordMoreForks(const LogPtr& left, const LogPtr& right, std::optional<int> forks)
{
    if (!forks || !left->recipe || !right->recipe)
        return std::nullopt;
    return Cell{.text = u"Record %1 forks"_s.arg(*forks),
                .link =
                    Link{.place = {left}, .against = Place{right}, .jmhOption = {u"-f"_s, QString::number(*forks)}}};
}

} // namespace asmheat
