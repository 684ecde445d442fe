#include "core/code/isa/fences.h"

namespace asmheat {

std::optional<FenceKind> fenceKindOf(const Semantics& semantics)
{
    const std::string& name = semantics.name;
    const auto& operands = semantics.operands;
    const bool addsNothing = name == "lock add" && operands.size() == 2 && operands.front().hasBaseIn(Bank::Stack) &&
                             operands.back().kind == OperandKind::Immediate && operands.back().value == 0;
    if (addsNothing || name == "mfence")
        return FenceKind::StoresBeforeLoads;
    if (name.starts_with("stlr") || name.starts_with("stlur"))
        return FenceKind::AllBeforeThisStore;
    if (name == "fence" && operands.size() == 2) { // RISC-V names what comes before, and what after.
        const std::string_view before = operands.front().text;
        if (!before.contains('w'))
            return FenceKind::LoadsBeforeAll;
        if (operands.back().text.contains('r'))
            return before.contains('r') ? FenceKind::AllBeforeAll : FenceKind::StoresBeforeLoads;
        return before.contains('r') ? FenceKind::AllBeforeThisStore : FenceKind::StoresBeforeStores;
    }
    if (name != "dmb" || operands.empty())
        return std::nullopt;
    if (operands.front().text.ends_with("st"))
        return FenceKind::StoresBeforeStores;
    return operands.front().text.ends_with("ld") ? FenceKind::LoadsBeforeAll : FenceKind::AllBeforeAll;
}

} // namespace asmheat
