#include "core/code/flow/callee.h"

#include "core/support/scan.h"
#include "core/support/text.h"

namespace asmheat {

QString calleeName(const Operation& operation, const Comments& comments)
{
    const auto runtime = comments.relocation("runtime_call");
    if (std::string_view symbol = operation.targetText; symbol.contains("::"))
        return unescaped(takeWord(symbol));
    if (runtime && !runtime->empty())
        return unescaped(before(*runtime, "(")).trimmed();
    for (const std::string_view other : comments.others) { // Zing: `0x30017540 = StubRoutines::safepoint_handler`
        if (other.starts_with("0x") && other.contains(" = "))
            return unescaped(after(other, " = "));
    }
    if (operation.control == Control::Call && !runtime && comments.bytecode.starts_with("invoke"))
        return unescaped(after(comments.bytecode, " "));
    return {};
}

bool isTrapStub(std::string_view name)
{
    return name.contains("UncommonTrap") || name.contains("uncommon_trap");
}

bool isThrowingStub(std::string_view name)
{
    return name.starts_with("throw_") || name.contains(" throw_") || name.contains("::throw_");
}

} // namespace asmheat
