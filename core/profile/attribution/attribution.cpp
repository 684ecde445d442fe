#include "core/profile/attribution/attribution.h"

namespace asmheat {

std::vector<double> Attribution::totalsOfStacks() const
{
    std::vector<double> totals(stacks.size());
    for (const AttributedSample& sample : samples)
        totals[sample.stack] += sample.weight;
    for (const int stack : indicesOf(totals) | std::views::reverse) {
        if (const StackId outer = stacks.outer(stack))
            totals[*outer] += totals[stack];
    }
    return totals;
}

StackId Attribution::stackOf(const InstructionRef& instruction) const
{
    const auto found = std::ranges::find(code, instruction.profiled, [](const auto& each) { return each.first; });
    return found == code.end() ? std::nullopt : StackId(found->second[instruction.index]);
}

std::optional<JavaLine> Attribution::usersLineIn(StackId stack) const
{
    return stacks.find(stack, &StackEntry::isUsers).transform([this](int own) {
        return JavaLine{stacks.innermost(own).method, stacks.innermost(own).line};
    });
}

} // namespace asmheat
