#include "core/code/idioms/traps.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

std::vector<Trap> findTraps(const InstructionWindow& window)
{
    const MachineCode& code = window.code();
    std::vector<Trap> traps;
    for (const Block& block : code.graph.blocks) {
        const IndexRange range = block.instructions;
        const bool callsForGood = window.operation(range.last()).control == Control::Call && !block.next;
        const bool isCut = range.end == code.compilation.all().end || code.compilation.gapBefore[range.end];
        if (!callsForGood && (!isCut || window.operation(range.last()).control != Control::Next))
            continue;
        // Only the run of moves before the call prepares it.
        int first = range.last();
        while (first > range.begin && window.operation(first - 1).control == Control::Next)
            --first;
        const auto indices = IndexRange{first, range.end}.indices();
        const auto request = std::ranges::find_if(
            indices, [&](int index) { return code.isa->loadsTrapRequest(code.operations[index]); });
        const std::string_view callee = window.runtimeCallOf(range.last());
        const bool isNamed = callsForGood && callee.starts_with("UncommonTrap");
        if (!isNamed && (request == indices.end() || !callee.empty() || (!callsForGood && *request != range.begin)))
            continue;
        constexpr int actionBits = 3;
        constexpr int reasonMask = 31;
        const int number = request == indices.end()
                               ? 0
                               : static_cast<int>(~window.constantOf(*request).value_or(-1) >> actionBits) & reasonMask;
        traps.push_back({{first, range.end}, number, callsForGood});
    }
    return traps;
}

const Trap* trapAt(std::span<const Trap> traps, int instruction)
{
    const auto found =
        std::ranges::upper_bound(traps, instruction, {}, [](const Trap& trap) { return trap.instructions.end; });
    return found != traps.end() && found->instructions.contains(instruction) ? &*found : nullptr;
}

QString nameOfReason(int reason, const QString& vmVersion)
{
    // The order of `DeoptReason` in HotSpot's deoptimization.hpp, which has grown in the middle.
    QStringList names =
        u",null check,null assert,range check,class check,array check,intrinsic,bimorphic"_s.split(u',');
    static const QRegularExpression release(uR"(^JDK (?:1\.)?(\d+))"_s);
    const int jdk = release.match(vmVersion).capturedView(1).toInt();
    if (!QList{8, 11, 17, 21, 25}.contains(jdk))
        return names.value(reason);
    const auto add = [&names](bool isThere, const QString& more) {
        names << (isThere ? more.split(u',') : QStringList());
    };
    add(jdk >= 11, u"profile predicate"_s);
    add(jdk >= 25, u"vectorisation check"_s);
    add(true, u"unloaded,uninitialised"_s);
    add(jdk >= 17, u"initialised"_s);
    add(true, u"unreached,unhandled,constraint,division by zero,age,predicate,loop limit check,speculated class"_s);
    add(jdk >= 11, u"speculated non-null,speculated null"_s);
    add(jdk < 25, u"RTM state change"_s);
    add(true, u"unstable if"_s);
    return names.value(reason);
}

} // namespace asmheat
