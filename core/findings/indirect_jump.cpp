#include "core/findings/rule_context.h"

// A switch that jumps through a table. Where the processor guesses the case wrongly, samples gather at the start of
// every case:
//            jmp  *(%rbx,%r9,1)    ;*tableswitch
//      5.3%  mov  0x8(%r12,%r11,8),%ecx
//      5.6%  cmp  $0x102b338,%ecx

namespace asmheat {
namespace {

/// The JIT prints a table's stack on the jump or, where the table lies in the code, below it.
InstructionRef placeOfSwitch(const InstructionRef& jump)
{
    constexpr int longestTable = 256;
    const auto& stacks = jump.profiled->inlining.stacks;
    const auto next = std::ranges::lower_bound(stacks, jump.index, {}, &PrintedStack::instruction);
    const bool isOwn =
        next != stacks.end() && next->bytecode.ends_with("switch") && next->instruction - jump.index <= longestTable;
    return isOwn ? InstructionRef{jump.profiled, next->instruction} : jump;
}

} // namespace

Findings IndirectJump::findIn(const RuleContext& context)
{
    constexpr int fewestCases = 3;
    constexpr int startOfCase = 2;
    constexpr double leastShareOfCode = 0.2;
    Findings findings;
    for (const ProfiledCode* profiled : context.code()) {
        const MachineCode& code = profiled->code;
        for (const Block& block : code.graph.blocks) {
            std::vector<InstructionRef> instructions;
            const auto add = [&](IndexRange range) {
                for (const int index : range.indices())
                    instructions.push_back({profiled, index});
                return code.compilation.heatIn(range) > 0;
            };
            const auto sampled = std::ranges::count_if(block.cases, [&](int each) {
                const IndexRange own = code.graph.blocks[each].instructions;
                return add(own.within({own.begin, own.begin + startOfCase}));
            });
            if (sampled < fewestCases || !add(block.instructions) ||
                context.percentOn(instructions) < leastShareOfCode * context.percent(code.compilation.wholeHeat()))
                continue;
            const InstructionRef jump{profiled, block.instructions.last()};
            Finding& finding =
                findings.emplace_back(context.findingAt(IndirectJump{static_cast<int>(sampled)}, instructions));
            const UsersCall& place =
                context.usersCallIn(context.profile().attribution.stackOf(placeOfSwitch(jump)).value_or(0));
            finding.sites = {{place.line, place.callee, jump, finding.percent}};
        }
    }
    return findings;
}

} // namespace asmheat
