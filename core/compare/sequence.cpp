#include "core/compare/sequence.h"

namespace asmheat {

namespace {

/// For each instruction, the item that execution reaches there after any padding.
std::vector<int> itemsReached(const MachineCode& code, int firstItem)
{
    const int count = countOf(code.operations);
    int item = firstItem + static_cast<int>(std::ranges::count_if(code.operations, std::not_fn(isFiller)));
    std::vector<int> reached(count + 1, nowhere);
    for (int index = count - 1; index >= 0; --index) {
        if (!isFiller(code.operations[index]))
            reached[index] = --item;
        else if (index + 1 < count && !code.compilation.gapBefore[index + 1] && code.operations[index].isPadding)
            reached[index] = reached[index + 1];
    }
    return reached;
}

void append(Sequence& sequence, const FingerprintedCode& fingerprinted, int compilation)
{
    const MachineCode& code = *fingerprinted.code;
    const std::vector<int> reached = itemsReached(code, countOf(sequence));
    bool startsStretch = true;
    bool startsRun = true;
    for (const int index : indicesOf(code.operations)) {
        const Operation& operation = code.operations[index];
        startsStretch = startsStretch || code.compilation.gapBefore[index];
        if (isFiller(operation))
            continue;
        Item item{.position = {compilation, index},
                  .print = fingerprinted.fingerprints[index],
                  .percent = fingerprinted.percentOf(index),
                  .isHot = fingerprinted.isHot(index),
                  .startsStretch = startsStretch,
                  .startsRun = startsRun || startsStretch};
        const bool isLastPrinted = index + 1 == countOf(code.operations) || code.compilation.gapBefore[index + 1];
        const bool canGoOn = operation.control != Control::Jump && operation.control != Control::Return;
        if (canGoOn && (isLastPrinted || !code.graph.endsBlock(index) || code.graph.blockAt(index).next)) {
            item.next.to = isLastPrinted ? nowhere : reached[index + 1];
            item.next.isOpen = item.next.to == nowhere;
        }
        if (operation.isJump()) {
            item.taken.to = code.graph.jumpTarget(index)
                                .transform([&reached](int target) { return reached[target]; })
                                .value_or(nowhere);
            item.taken.isOpen = item.taken.to == nowhere;
        }
        sequence.push_back(item);
        startsStretch = false;
        startsRun = operation.isJump() || item.next.to == nowhere;
    }
}

} // namespace

Sequence sequenceOf(const Side& side, IndexRange compilations)
{
    Sequence sequence;
    for (const int index : compilations.indices())
        append(sequence, *side.compilations[index], index);
    return sequence;
}

bool isFiller(const Operation& operation)
{
    return operation.isPadding || operation.control == Control::Halt;
}

} // namespace asmheat
