#include "core/findings/rule_context.h"
#include "core/read/jmh/comments.h"
#include "core/support/scan.h"
#include "core/support/text.h"

// Making and filling objects in hot code:
//      4.5%  mov  %r10,0x1b8(%r15)
//      2.5%  movq $0x1,(%rax)
//      5.3%  movl $0x102b620,0x8(%rax)   ; {metadata('org/example/Pair')}
//      6.1%  mov  %r11d,0xc(%rax)

namespace asmheat {

namespace {

/// From `('java/lang/Long')`, `('java/lang/Object'[])` or `({type array byte})`.
QString typeInMetadata(std::string_view text)
{
    const QString whole = unescaped(text);
    if (whole.contains("{type array "_L1))
        return whole.section(u"{type array "_s, 1).section(u'}', 0, 0).replace("bool"_L1, "boolean"_L1) +
               u"[]"_s.repeated(1 + whole.count(u"[]"_s));
    if (whole.contains("{method"_L1) || whole.count(u'\'') != 2)
        return {};
    return whole.section(u'\'', 1, 1).replace(u'/', u'.') + u"[]"_s.repeated(whole.count(u"[]"_s));
}

/// The class is stored right after the header, or loaded into a register just before that.
QString typeAllocatedAt(const RuleContext& context, const InstructionRef& instruction)
{
    constexpr int reach = 14;
    const Compilation& compilation = instruction.code().compilation;
    for (int distance = 0; distance <= 2 * reach; ++distance) {
        const int at = instruction.index + (distance % 2 == 0 ? distance / 2 : -(distance + 1) / 2);
        if (!compilation.all().contains(at) || instruction.profiled->idioms.of(at).has(Idiom::TypeCheck))
            continue;
        const auto isOfAllocation = [&](int each) {
            return compilation.all().contains(each) &&
                   context.purposeOf({instruction.profiled, each}) == Purpose::Allocation;
        };
        if (const auto metadata = parseComments(compilation.instructions[at]).relocation("metadata");
            metadata && std::ranges::any_of(std::views::iota(at, at + 4), isOfAllocation))
            return typeInMetadata(*metadata);
    }
    return {};
}

} // namespace

bool isForAllocating(const QString& function)
{
    return containsAny(function,
                       {"MemAllocator::"_L1, "ObjAllocator::"_L1, "OptoRuntime::new_"_L1,
                        "OptoRuntime::multianewarray"_L1, "ThreadLocalAllocBuffer::"_L1, "allocate_new_tlab"_L1});
}

Findings Allocation::findIn(const RuleContext& context)
{
    constexpr double certainPercent = 15;
    constexpr double leastShareOfType = 0.1;
    static constexpr std::array boxTypes{"Boolean"_L1, "Byte"_L1, "Character"_L1, "Short"_L1,
                                         "Integer"_L1, "Long"_L1, "Float"_L1,     "Double"_L1};
    Finding finding =
        context.findingAt({}, context.instructionsFor(Purpose::Allocation), context.inJvm(isForAllocating));
    if (finding.samples.empty() || finding.instructions.empty())
        return {};
    Allocation found;
    std::map<QString, double> percentByType;
    std::set<QString> boxed;
    for (const InstructionRef& instruction : finding.instructions) {
        percentByType[typeAllocatedAt(context, instruction)] += context.percentOn({&instruction, 1});
        found.inClearing += instruction.semantics().name == "rep stos" ? context.percentOn({&instruction, 1}) : 0;
        if (const auto frames = instruction.frames();
            !frames.empty() && frames.front().method.simpleName() == "valueOf"_L1)
            boxed.insert(frames.front().method.holder());
    }

    for (const auto& [type, percent] : percentByType) {
        if (!type.isEmpty() && percent >= leastShareOfType * context.percentOn(finding.instructions))
            found.types << type;
    }
    std::ranges::stable_sort(found.types, std::greater(), [&](const QString& type) { return percentByType[type]; });
    for (const QString& type : std::as_const(found.types)) {
        if (boxed.contains(type) && type.startsWith("java.lang."_L1) &&
            std::ranges::contains(boxTypes, type.section(u'.', 2)))
            found.boxes << type;
    }

    finding.evidence = found;
    return {madeCertain(finding, certainPercent)};
}

} // namespace asmheat
