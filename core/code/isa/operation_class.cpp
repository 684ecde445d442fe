#include "core/code/isa/operation_class.h"

#include "core/code/isa/fences.h"
#include "core/support/scan.h"

namespace asmheat {

namespace {

using namespace std::string_view_literals;

/// `vaddsd` and `fmul`, but not the packed integers of `vpminsd`.
bool isOfFloats(std::string_view name)
{
    const bool hasSuffix = name.ends_with("ss") || name.ends_with("sd") || name.ends_with("ps") || name.ends_with("pd");
    return (name.starts_with('f') && name != "fence") ||
           (hasSuffix && !name.starts_with("vp") && !name.starts_with('p'));
}

/// A locked instruction of x86, or its like elsewhere.
bool updatesAtomically(const Semantics& semantics)
{
    static constexpr std::array prefixes{"lock "sv, "cas"sv,   "ldadd"sv, "ldset"sv, "ldclr"sv, "ldeor"sv,
                                         "swp"sv,   "stlxr"sv, "stxr"sv,  "ldaxr"sv, "amo"sv};
    const bool swapsMemory = semantics.name == "xchg" && semantics.first(OperandKind::Memory) != nullptr;
    return (startsWithOneOf(semantics.name, prefixes) || swapsMemory) && !fenceKindOf(semantics);
}

} // namespace

OperationClass classOf(const Semantics& semantics)
{
    using enum OperationClass;
    // RISC-V's and PPC's remainders, and s390's divisions, have no “div” in their names.
    static constexpr std::array otherDivisions{"rem"sv, "mods"sv, "modu"sv, "dsg"sv, "dlg"sv};
    const std::string_view name = semantics.name;
    // The reciprocal square root is only an estimate, and quick.
    if (name.contains("sqrt") && !name.contains("rsqrt"))
        return SquareRoot;
    if (name.contains("div") || startsWithOneOf(name, otherDivisions))
        return isOfFloats(name) || name.starts_with("vdiv") || name.starts_with('x') ? FloatDivision : IntegerDivision;
    if (name.contains("mov"))
        return semantics.isConditionalMove ? Other : Move;
    if (updatesAtomically(semantics))
        return AtomicUpdate;
    return isOfFloats(name) ? FloatArithmetic : Other;
}

int latencyOf(const Semantics& semantics)
{
    using Entry = std::pair<std::string_view, int>;
    static constexpr std::array slow{
        Entry("pmullq", 15), Entry("haddp", 6), Entry("pmulld", 10), Entry("round", 8), Entry("rndscale", 8),
        Entry("pmul", 5),    Entry("pmadd", 5), Entry("muls", 4),    Entry("mulp", 4),  Entry("fm", 4),
        Entry("vpdp", 4),    Entry("mul", 3),   Entry("madd", 3),    Entry("msub", 3),  Entry("mla", 3),
        Entry("cvt", 4),     Entry("cnt", 3),   Entry("crc32", 3),   Entry("extr", 3),  Entry("perm", 3),
        Entry("adds", 3),    Entry("addp", 3),  Entry("subs", 3),    Entry("subp", 3),  Entry("fadd", 3),
        Entry("fsub", 3),    Entry("hadd", 3),  Entry("pdep", 3),    Entry("pext", 3),  Entry("bsr", 3),
        Entry("bsf", 3),     Entry("frint", 3), Entry("addv", 3)};
    constexpr int ofDivider = 14;
    const std::string_view name = semantics.name;
    const auto& operands = semantics.operands;
    const OperationClass operation = classOf(semantics);
    if (usesDivider(operation))
        return ofDivider;
    if (operation == OperationClass::Move && operands.size() == 2) {
        const auto bankOf = [](const Operand& operand) { return operand.base.value_or(Register()).bank; };
        return operands[0].kind == operands[1].kind && bankOf(operands[0]) != bankOf(operands[1]) ? 2 : 0;
    }
    // On AArch64 the first two are the integer ones that set the flags.
    if (name == "adds" || name == "subs" || name.starts_with("vpadd") || name.starts_with("vpsub"))
        return 1;
    if (const auto* found = std::ranges::find_if(slow, [name](const Entry& each) { return name.contains(each.first); });
        found != slow.end())
        return found->second;
    return name.starts_with("ld") || semantics.stores ? 0 : 1;
}

} // namespace asmheat
