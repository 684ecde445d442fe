#include "core/code/idioms/idioms.h"

#include "core/code/idioms/rules.h"

namespace asmheat {

namespace {

Idioms::Sums sumsOf(const IdiomLabeller& labeller)
{
    const MachineCode& code = labeller.code();
    const auto& labels = labeller.labels;
    // Where paths join, only the hottest counts as running before: a loop's head follows its back edge, not padding.
    const std::vector<std::optional<int>> waysIn = code.hottestWaysIn();
    const auto isMainWay = [&](int from, int to) {
        return !code.graph.startsBlock(to) || waysIn[code.graph.blockOfInstruction[to]] == from;
    };
    std::vector<IdiomLabels> follows(labels.size());
    for (const int index : indicesOf(labels)) {
        for (const auto next : {labeller.below(index), code.graph.jumpTarget(index)}) {
            for (const Idiom idiom : next&& isMainWay(index, *next) ? labels[index].all() : std::vector<Idiom>())
                follows[*next].add(idiom, Basis::Shape);
        }
    }
    Idioms::Sums sums;
    for (const int index : indicesOf(labels)) {
        const double heat = code.heatAt(index);
        const auto count = [heat](Idioms::Sum& sum) {
            ++sum.instructions;
            sum.own += heat;
        };
        for (const Idiom idiom : labels[index].all())
            count(sums.at(std::to_underlying(idiom)));
        if (labels[index].isEmpty())
            count(sums.back());
        for (const Idiom idiom : follows[index].all())
            sums.at(std::to_underlying(idiom)).after += labels[index].has(idiom) ? 0 : heat;
    }
    return sums;
}

} // namespace

Idioms::Idioms(const MachineCode& code)
{
    IdiomLabeller labeller(code);
    // A compiler that writes HotSpot's thread register, as Zing's does, follows other conventions.
    const auto thread = code.isa->threadRegister();
    std::vector<Rule> rules = commentRules();
    if (thread && !labeller.writtenGeneral[thread->number])
        appendTo(rules, std::array{checkRules(), heapRules(), frameRules()} | std::views::join);
    for (const int index : indicesOf(code.operations)) {
        if (code.operations[index].isDoubtful)
            continue;
        for (const Rule rule : rules)
            rule(labeller, index);
    }
    m_sums = sumsOf(labeller);
    m_labels = std::move(labeller.labels);
    m_traps = std::move(labeller.traps);
}

int Idioms::trapReasonAt(int instruction) const
{
    const Trap* trap = trapAt(m_traps, instruction);
    return trap ? trap->reason : 0;
}

void Idioms::addTo(Sums& shares, double percentPerUnit) const
{
    for (auto [share, sum] : std::views::zip(shares, m_sums))
        share = {share.instructions + sum.instructions, share.own + sum.own * percentPerUnit,
                 share.after + sum.after * percentPerUnit};
}

} // namespace asmheat
