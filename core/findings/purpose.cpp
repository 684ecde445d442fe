#include "core/code/idioms/instruction_window.h"
#include "core/findings/rule_context.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// Idioms label the instructions that make a pattern. This adds those that belong to the same work.
struct PurposeFinder
{
    const ProfiledCode& profiled;
    InstructionWindow window{profiled.code};
    std::vector<Purpose> purposes = std::vector<Purpose>(profiled.code.operations.size());

    std::vector<Purpose> run() &&
    {
        for (const int index : indicesOf(purposes)) {
            if (purposes[index] == Purpose::Other)
                purposes[index] = ownPurposeOf(index);
            if (has(index, Idiom::Allocation) && window.semantics(index).stores && !window.threadFieldOf(index))
                addInitialisation(index);
            if (has(index, Idiom::TypeCheck) && searchesSupertypes(index))
                addSearch(index);
        }
        addSlowPathsOfBarriers();
        return std::move(purposes);
    }

    bool has(int index, Idiom idiom) const { return profiled.idioms.of(index).has(idiom); }

    bool isInLockClass(int index) const
    {
        return std::ranges::any_of(profiled.inlining.framesOf(index), [](const Frame& frame) {
            return frame.method.name().startsWith("java.util.concurrent.locks."_L1);
        });
    }

    /// The rest of a monitor's code has its bytecode, or lies right around its compare-and-swap.
    Purpose purposeOfOrdering(int index) const
    {
        constexpr int near = 8;
        const auto locks = [this](int at) { return has(at, Idiom::Lock); };
        if (isInLockClass(index) || window.findBelow(index, near, locks) || window.findAbove(index, near, locks))
            return Purpose::Lock;
        if (has(index, Idiom::JmhLoop) || has(index, Idiom::Blackhole))
            return Purpose::Other;
        // The wrapper of a native method has a fence of its own.
        if (profiled.code.compilation.origin.tier == Tier::NativeWrapper)
            return Purpose::Other;
        return has(index, Idiom::Fence) ? Purpose::Fence : Purpose::Atomic;
    }

    /// A new object's address comes from the thread's buffer, and is seldom fetched from anywhere else.
    bool storesIntoOlderObject(int store) const
    {
        const Operand* memory = window.memoryOf(store);
        const auto writer = memory ? window.writerOf(store, memory->base) : std::nullopt;
        return (memory != nullptr && memory->isOnStack()) ||
               (writer && window.loads(*writer) && !window.threadFieldOf(*writer));
    }

    /// Where the JIT has removed an allocation, its test for a negative size stays.
    bool takesMemoryNear(int index) const
    {
        const auto takes = [this](int at) {
            return has(at, Idiom::Allocation) && (window.semantics(at).stores || window.threadFieldOf(at));
        };
        return takes(index) || window.operation(index).control == Control::Call ||
               window.findBelow(index, InstructionWindow::reach, takes) ||
               window.findAbove(index, InstructionWindow::reach, takes);
    }

    /// The list is searched by one instruction, by a loop, or since JDK 23 by counting the bits of a hash table.
    bool searchesSupertypes(int index) const
    {
        const auto target = profiled.code.graph.jumpTarget(index);
        return window.is(index, {"rep scas", "popcnt", "cnt"}) ||
               (target && *target < index && has(*target, Idiom::TypeCheck) && index - *target < 6);
    }

    void addSearch(int search)
    {
        const auto add = [this](int at) {
            const bool belongs = has(at, Idiom::TypeCheck) || window.operation(at).isPadding;
            purposes[at] = belongs ? Purpose::SupertypeScan : purposes[at];
            return !belongs;
        };
        constexpr int mostInstructions = 12;
        add(search);
        window.findAbove(search, mostInstructions, add);
        window.findBelow(search, mostInstructions, add);
    }

    Purpose ownPurposeOf(int index) const
    {
        const Semantics& semantics = window.semantics(index);
        const auto stack = profiled.inlining.stackOf[index];
        const int commented = stack ? profiled.inlining.stacks[*stack].instruction : index;
        const std::string_view bytecode =
            commented - index < InstructionWindow::reach ? window.comments(commented).bytecode : std::string_view();
        if (has(index, Idiom::Lock))
            return Purpose::Lock;
        if (has(index, Idiom::GcBarrier) || has(index, Idiom::CardMark))
            return Purpose::Barrier;
        if ((has(index, Idiom::Allocation) && takesMemoryNear(index)) ||
            (bytecode.contains("new") && !bytecode.starts_with("invoke") && !bytecode.contains("field") &&
             !bytecode.contains("static") && semantics.stores && !storesIntoOlderObject(index)))
            return Purpose::Allocation;
        if (has(index, Idiom::Fence) || classOf(semantics) == OperationClass::AtomicUpdate)
            return bytecode.starts_with("new") ? Purpose::Allocation : purposeOfOrdering(index);
        if (usesDivider(classOf(semantics)))
            return Purpose::Division;
        const bool returns =
            window.operation(index).control == Control::Return ||
            ((has(index, Idiom::SafepointPoll) || window.is(index, {"vzeroupper"})) &&
             window.findBelow(index, 3, [this](int at) { return window.operation(at).control == Control::Return; })) ||
            window.isVerifiedEntry(index);
        if (returns || has(index, Idiom::Prologue) || has(index, Idiom::Epilogue) || has(index, Idiom::InlineCache))
            return window.operation(index).control == Control::Call ? Purpose::Other : Purpose::Frame;
        return Purpose::Other;
    }

    /// The stores that fill a new object, and the fence that publishes it:
    ///     movq $0x1,(%rax)
    ///     mov  %r11d,0xc(%rax)
    void addInitialisation(int header)
    {
        constexpr int mostInstructions = 16;
        const auto object = window.memoryOf(header) ? window.memoryOf(header)->base : std::nullopt;
        if (!object)
            return;
        window.findBelow(header, mostInstructions, [&](int at) {
            const Operand* memory = window.memoryOf(at);
            const bool fills = window.semantics(at).stores && memory && memory->hasBase(*object);
            if (fills || fenceKindOf(window.semantics(at)) == FenceKind::StoresBeforeStores)
                purposes[at] = Purpose::Allocation;
            return window.writes(at, *object) || window.operation(at).control != Control::Next;
        });
        addClearingLoop(header, *object);
    }

    /// An array is cleared in a loop that does nothing else: by Graal with a constant, and by C2 with a zeroed vector.
    void addClearingLoop(int header, const Register& object)
    {
        constexpr int longestLoop = 8;
        const MachineCode& code = profiled.code;
        std::optional<Register> zeroed;
        for (const int at :
             IndexRange{header, header + InstructionWindow::reach}.within(code.compilation.all()).indices()) {
            if (window.writes(at, object))
                return;
            if (window.semantics(at).name.contains("pxor") && window.semantics(at).writes > 0)
                zeroed = window.semantics(at).operands.front().base;
            const Operand* memory = window.memoryOf(at);
            const auto loop = code.loopAt(at);
            const IndexRange extent = loop ? code.extentOf(code.forest.loops[*loop]) : IndexRange();
            const bool clears = (zeroed && window.uses(at, *zeroed)) ||
                                (window.constantOf(at) == 0 && memory != nullptr && memory->hasBase(object));
            if (window.semantics(at).stores && clears && extent.begin > header && extent.size() <= longestLoop)
                std::ranges::fill(std::span(purposes).subspan(extent.begin, extent.size()), Purpose::Allocation);
        }
    }

    /// A slow path lies out of line, and only a barrier's branch, or more of the slow path, leads to it:
    ///     mov  0x58(%r15),%r10
    ///     lock addl $0x0,-0x40(%rsp)
    ///     cmpb $0x0,(%r8)
    void addSlowPathsOfBarriers()
    {
        const FlowGraph& graph = profiled.code.graph;
        std::vector<int> pending;
        for (const Block& block : graph.blocks) {
            if (block.taken && block.branches && has(block.instructions.last(), Idiom::GcBarrier))
                pending.push_back(*block.taken);
        }
        // Each round goes one block further. G1's slow path has three.
        for (int round = 0; round < 3; ++round) {
            for (const int index : std::exchange(pending, {})) {
                const Block& block = graph.blocks[index];
                const auto indices = block.instructions.indices();
                const bool usesThread = std::ranges::any_of(indices, [this](int at) {
                    return (window.threadFieldOf(at) && !has(at, Idiom::SafepointPoll) &&
                            !has(at, Idiom::Allocation)) ||
                           has(at, Idiom::Fence);
                });
                if (graph.blocksLeadingTo(index).size() != 1 || (round == 0 && !usesThread))
                    continue;
                std::ranges::fill(std::span(purposes).subspan(block.instructions.begin, block.instructions.size()),
                                  Purpose::Barrier);
                appendTo(pending, block.successors());
            }
        }
    }
};

} // namespace

std::vector<Purpose> purposesIn(const ProfiledCode& profiled)
{
    return PurposeFinder{profiled}.run();
}

} // namespace asmheat
