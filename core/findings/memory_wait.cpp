#include "core/code/flow/carried_chain.h"
#include "core/code/flow/known_values.h"
#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"
#include "core/support/scan.h"

// Loads whose address comes from the pass before, or that touch another cache line in each pass. Only a hardware
// counter could prove that they miss the cache:
//            mov  0x38(%r12,%r14,8),%r8d     ; node = node.next
//     13.0%  mov  0x38(%r12,%r8,8),%r11d
//     12.1%  mov  0x38(%r12,%r11,8),%ecx

namespace asmheat {

namespace {

using Registers = std::set<Location>;

std::vector<InstructionRef> loadsThrough(const Registers& addresses, const HotLoop& loop)
{
    const auto isChased = [&](std::optional<Register> reg) { return reg && addresses.contains(Location::of(*reg)); };
    return filtered(loop.ownInstructions(), [&](const InstructionRef& instruction) {
        const Semantics own = instruction.semantics();
        return !own.stores && own.name != "lea" && std::ranges::any_of(own.operands, [&](const Operand& operand) {
            return operand.kind == OperandKind::Memory && (isChased(operand.base) || isChased(operand.index));
        });
    });
}

std::vector<InstructionRef> loadsOfLinks(const HotLoop& loop)
{
    const auto chain = carriedChainOf(loop.profiled->code, loop.loop());
    if (!chain || !chain->chasesPointers)
        return {};
    Registers addresses;
    const auto addResult = [&addresses](const InstructionRef& instruction) {
        if (const auto result = instruction.semantics().result())
            addresses.insert(Location::of(*result));
    };
    // The first load from an object waits for it, whichever of its fields the chain goes on through.
    for (const int instruction : chain->instructions)
        addResult({loop.profiled, instruction});
    // So does a load from what the object points to, such as the item of a list's node.
    std::ranges::for_each(loadsThrough(addresses, loop), addResult);
    return loadsThrough(addresses, loop);
}

/// The accesses of an innermost loop that lie far from those of the pass before.
struct FarAccesses
{
    const HotLoop& loop;
    InstructionWindow window{loop.profiled->code};
    std::vector<InstructionRef> all = loop.facts.step && !loop.profiled->code.forest.hasInnerLoops(loop.loop())
                                          ? loop.ownInstructions()
                                          : std::vector<InstructionRef>();

    /// `a[i][j]`, where the loop counts `i`. It waits for the row's length, and then for the element.
    std::vector<InstructionRef> ofRows() const
    {
        const auto isInRow = [this](const Operand& memory, int at) {
            return comesFromArray(at, memory.base) || comesFromArray(at, memory.index);
        };
        const auto isOfColumn = [&](const Operand& memory, int at) {
            return memory.index && isSteady(*memory.index) && comesFromArray(at, memory.base);
        };
        return accesses(isOfColumn).empty() ? std::vector<InstructionRef>() : accesses(isInRow);
    }

    /// `a[i * n + j]`, or an index that moves by a cache line or more.
    std::vector<InstructionRef> ofStrides() const
    {
        constexpr std::int64_t cacheLine = 64;
        const auto isIndexed = [this](const Operand& memory, int /*at*/) {
            return memory.index && memory.base && isSteady(*memory.base) && !isHeapBase(*memory.base);
        };
        const int count = countOf(accesses(isIndexed));
        return accesses([&](const Operand& memory, int at) {
            const auto bytes = loop.facts.step.value_or(0) * constantFactorOf(at, memory.index) *
                               leadingInteger(memory.modifier).value_or(1);
            const bool leaps = loop.facts.vectorBits == 0 && std::abs(bytes) >= cacheLine * count;
            return isIndexed(memory, at) && (leaps || isMultiplied(at, memory.index));
        });
    }

    std::vector<InstructionRef> accesses(const std::function<bool(const Operand&, int)>& matches) const
    {
        return filtered(all, [&](const InstructionRef& each) {
            return window.loadsOrStores(each.index) && matches(Operand(*window.memoryOf(each.index)), each.index);
        });
    }

    bool isSteady(const Register& reg) const
    {
        return std::ranges::none_of(all, [&reg](const InstructionRef& each) {
            const auto result = each.semantics().result();
            return result && result->aliases(reg);
        });
    }

    bool isHeapBase(const Register& reg) const
    {
        return reg.aliases(window.code().isa->heapBaseRegister().value_or(Register{Bank::Special}));
    }

    /// Of the nearest instruction in the loop that wrote it, and of those that wrote its inputs, through these only.
    bool derivesFrom(int at, std::optional<Register> reg, const std::function<bool(int)>& isSource, int depth = 0) const
    {
        constexpr int deepest = 3;
        const auto writer = window.writerOf(at, reg);
        if (!writer || window.code().loopAt(*writer) != loop.index)
            return false;
        if (isSource(*writer))
            return true;
        const Semantics own = window.semantics(*writer);
        const auto derives = [&](const Operand& each) {
            return derivesFrom(*writer, each.base, isSource, depth + 1) ||
                   derivesFrom(*writer, each.index, isSource, depth + 1);
        };
        return depth < deepest && !window.loads(*writer) &&
               window.is(*writer, {"mov", "movsx", "sxtw", "lea", "shl", "lsl", "add"}) &&
               std::ranges::any_of(own.operands | std::views::drop(own.readsDestination ? 0 : 1), derives);
    }

    bool comesFromArray(int at, std::optional<Register> reg) const
    {
        return derivesFrom(at, reg, [this](int writer) {
            const Operand* memory = window.loads(writer) ? window.memoryOf(writer) : nullptr;
            return memory && memory->index && memory->base && !isHeapBase(*memory->base);
        });
    }

    bool isMultiplied(int at, std::optional<Register> reg) const
    {
        return derivesFrom(at, reg, [this](int writer) {
            return window.is(writer, {"imul", "mul", "madd"}) && !window.constantOf(writer) && !window.loads(writer);
        });
    }

    /// Of `i * 2048`, or 1. What is loaded or hashed is no counter.
    std::int64_t constantFactorOf(int at, std::optional<Register> reg) const
    {
        constexpr std::int64_t mostBits = 24;
        std::int64_t factor = 1;
        const auto computes = [this](int writer) {
            return window.loads(writer) || !window.is(writer, {"mov", "movsx", "sxtw", "lea", "add", "inc"});
        };
        derivesFrom(at, reg, [&](int writer) {
            const std::int64_t constant = window.constantOf(writer).value_or(0);
            const bool shifts = window.is(writer, {"shl", "lsl"}) && constant <= mostBits;
            if (constant <= 0 || constant >= 1 << mostBits || window.loads(writer) ||
                !(shifts || window.is(writer, {"imul"})))
                return false;
            const Semantics own = window.semantics(writer);
            if (!derivesFrom(writer, own.operands[own.readsDestination ? 0 : 1].base, computes))
                factor = shifts ? 1 << constant : constant;
            return true;
        });
        return factor;
    }
};

} // namespace

Findings MemoryWait::findIn(const RuleContext& context)
{
    constexpr double leastShareOfLoop = 0.5;
    return {context.findingInLoops([&context](const HotLoop& loop) -> std::optional<Finding> {
        const FarAccesses far{loop};
        for (const auto& [way, accesses] :
             {std::pair(Walk::Links, loadsOfLinks(loop)), std::pair(Walk::Rows, far.ofRows()),
              std::pair(Walk::Stride, far.ofStrides())}) {
            if (context.percentOn(accesses) >= leastShareOfLoop * context.percent(loop.ownHeat))
                return Finding{.evidence = MemoryWait{way}, .instructions = accesses};
        }
        return std::nullopt;
    })};
}

} // namespace asmheat
